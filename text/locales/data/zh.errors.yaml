error:
  at: '{place}：{cause}'

  place:
    sheet: '{file} 的工作表 {title}'
    row: '{table} 第 {number} 行'
    line: '{file} 第 {number} 行'
    order: '{file} 第 {number} 个订单'
    row_alone: 第 {number} 行
    order_alone: 第 {number} 个订单
    with_path: '{line}（{path}）'

  option:
    wrong_form: '{option} 的格式应为 {form}，而不是 {given}。'
    currency: --currency 应为 CNY 这样的代码，而不是 {given}。
    no_such_choice: '{option} 不能是 {given}。可选：{choices}。'
    encoding: --encoding 不能是 {given}。请填写 gb18030、big5、cp1252 等。
    no_such_field: --map 没有 {field} 这个字段。可选：{choices}。

  encoding:
    wrong: 文本不是 {encoding} 编码，请检查 --encoding。
    unknown: 文本已损坏或编码未知。请另存为 UTF-8，或填写 --encoding。
    cut_off: 文件在一个字符的中间被截断，请重新导出。
    guessed: '{file}：读取时使用的编码是 {guess}。如有误，请填写 --encoding。'
    one_of_two: '{file}：读取时使用的编码是 {guess}，也可能是 {other}。如有误，请填写 --encoding。'
    with_sample: '{encoding}（读出 {word}）'

  file:
    not_a_file: '{file} 不是文件。'
    empty: '{file} 是空的。'
    too_large: '{file} 超过了 {most}，请拆分后再试。'
    unreadable: '{file} 无法读取：{cause}。'
    too_large_unpacked: '{file} 解压后超过了 {most}，请拆分后再试。'
    binary: '{file} 既不是文本文件，也不是表格。'
    damaged: '{file} 已损坏或不完整（{cause}），请重新保存。'
    markup: '{file} 其实是网页或 XML。请用 Excel 打开，另存为 xlsx。'
    no_delimiter: '{file}：sep= 一行没有给出可用的分隔符。'
    cut_off: '{place}：文件不完整，这一行应有 {expected} 格，却只有 {found} 格。请重新导出。'
    open_quote: '{place}：有一个引号没有闭合，文件不完整或已损坏。请重新导出。'
    none: 请至少选择一个文件。

  workbook:
    unreadable: '{file} 无法作为表格读取（{cause}）。如果是压缩包请先解压，否则请另存为不带密码的 xlsx。'
    vast_comment: '{file} 有一条批注覆盖了极大的单元格范围，请删除它。'
    stray_cell: '{file} 已损坏，或有单元格远离其余内容。请删除表格以外的内容，或把表格复制到新的 xlsx 工作簿中。'
    sparse: '{file} 几乎全是空白，却一直延伸到单元格 {cell}。请删除表格以外的内容，或把表格复制到新的 xlsx 工作簿中。'
    long_merge: 工作表 {sheet} 有一段长文本合并了 {rows} 行，请取消合并。

  skipped:
    hidden_sheet: 隐藏的工作表 {sheet}
    file_is_large: 文件太大
    formats: 单元格格式（{reason}），因此隐藏的行和带删除线的文字也会照常读取
    struck_cells: 工作表 {sheet} 中带删除线的文字：{cells}
    hidden_rows: 工作表 {sheet} 中隐藏的行：{rows}
    hidden_columns: 工作表 {sheet} 中隐藏的列：{columns}
    and_more: '{listed}，另有 {more} 处'
    blank_pages: 没有文字的第 {pages} 页。如果是扫描件，请先做文字识别（OCR）
    struck_text: 带删除线的文字
    hidden_text: 隐藏的文字
    unknown_signs: 第 {page} 页中字体无法还原的一些符号
    boilerplate: 菜单、横幅和页脚
    comments: 注释
    draft: 全部内容，因为它被标记为草稿
    unpublished_row: 未发布的第 {row} 行
    empty_sheet: 只有表头的工作表 {sheet}
    unused_sheet: 工作表 {sheet}，它的名称表明已不再使用
    above_header: '{sheet} 中表头上方的第 {rows} 行'
    unheaded_cells: '{sheet} 中没有表头的单元格'
    columns: 以下各列：{columns}
    no_product: 第 {row} 行（{text}），它不是商品
    json_keys: 其中的 {keys}
    orphan_variation: 第 {row} 行，它是 {parent} 的规格，而文件里没有这件商品
    private_columns: 不应让顾客看到的列：{columns}

  note:
    more: 还有更多类似的提示，未全部列出。
    date_assumed: 日期 {cell} 按 {day} 处理；可用 --dates 修改。
    no_order_header: '{sheet}：没有订单表头，已跳过。'
    sign_assumed: 以 {sign} 标注的金额已按 {currency} 处理；参见 REGULARS_CURRENCY 和 --currency。
    currency_assumed: 没有币种的金额已按 {currency} 处理；参见 REGULARS_CURRENCY 和 --currency。
    several_phones: 有 {ids} 个顾客 ID 对应多个电话，可能不是同一个人，例如 {example}。
    undone: 以下订单客服已标记办理，但这份文件与之不符：{orders}。
    older_file: 这份文件似乎比已有数据旧，以下订单保留了原有内容（共 {total} 个）：{orders}。如果文件无误，请用 `regulars orders import --overwrite` 导入。
    status_assumed: 状态 {cell} 按 {status} 处理；可用 --status 修改。
    repeated_rows: 以下行是重复的，已跳过：{rows}。
    other_rows: 以下行不是订单，已跳过：{rows}。
    unreadable_detail: '{field} 中无法读取的内容已跳过'
    with_example: '{problem}（共 {total} 处），例如{row}：{cause}'
    refund_or_sum: 退款可能是 {once}，也可能是 {sum}。每笔退款请只写一次合计金额。
    repeated_refund: 订单的每一行都写了同一笔退款，只计算了一次
    excess_payments: 超过订单总额的付款已跳过
    excess_refunds: 超过订单总额的退款已跳过
    excess: 金额为 {amount}，而总额为 {total}。
    unruled_table: 有一个表格没有边框线，各列是推测的。用 Word 或 HTML 更可靠。
    column_shown: “{column}”这一列会展示给顾客。如需隐藏，请把表头写成“内部”。
    column_as_text: “{column}”这一列不作为价格、库存或状态读取，只作为文字展示。
    stock_column: “{column}”这一列按库存处理。
    unknown_stock: 库存 {cell} 按“未知”处理。
    for_sale: 状态 {cell} 按“在售”处理。

  cell:
    keep_as_text: 请重新导出；除非该列是文本格式，否则不要用 Excel 保存。
    name:
      order_number: 订单号
      tracking_number: 快递单号
      customer_id: 顾客编号
      id: 编号
    scientific: '{name} {cell} 是科学计数法：它被存成了数字，位数已经丢失。{advice}'
    not_an_id: '{cell} 不是有效的{name}。'
    not_a_quantity: 数量 {cell} 不是整数。
    not_an_amount: '{cell} 不是有效的订单金额。'
    ambiguous_amount: 金额 {cell} 有歧义，可能是 {low}，也可能是 {high}。请用 --decimal 指定小数点是句点还是逗号。
    not_a_date: '{cell} 不是日期。请写成 2026-10-31 14:05，或留空。'
    ambiguous_date: 日期 {cell} 有歧义，请指定 {choices}。
    not_a_price: '{cell} 不是有效的价格。'

  orders:
    unequal_lists: 有 {items} 件商品，却有 {quantities} 个数量。
    no_item_name: 有一件商品没有名称。
    no_such_column: '{files}：没有 --map {field} 指定的列 {header}。'
    json_too_deep: '{file} 的嵌套超过了 {most} 层。'
    not_an_object: 它不是 JSON 对象。
    none: '{file} 里没有订单。'
    json_cut_off: JSON 不完整。
    json_broken: JSON 格式错误或不完整（{cause}）。
    no_status: 订单 {order} 没有状态，之前也没有导入过。请同时导入它的订单文件，或填写 --map status=列名，或 --default-status。
    of_another_customer: 订单 {order} 已从 {platform} 的文件导入，属于另一位顾客。请给其中一家店的订单号加前缀，或更正顾客。
    unknown_status: 无法识别状态 {cell}。请用 --status 说明它的含义，例如 {example}（可选：{choices}）。
    no_header: '{file}：没有找到含订单号和订单信息的表头（现有的列：{found}）。请用 --map 指定列名，如 id=列名、status=列名。'
    no_columns: 无
    only_header: '{file} 只有表头，没有订单。'
    too_many_cells: '{place}：这一行有 {found} 格，而表头只有 {expected} 格。含有 {delimiter} 的内容请加上引号。'
    rounded_number: '{place}：订单号 {order} 和其他订单号一样，丢失了末尾几位。{advice}'
    no_number: 缺少订单号。
    other_status: 订单 {order} 在{first_row}的状态与此不同，请只保留一个。
    other_customer: 订单 {order} 在{first_row}的顾客与此不同，请只保留一个。
    other_total: 订单 {order} 在{first_row}的金额与此不同，请只保留一个。

  document:
    no_text: 文件里没有文字，请添加有文字的文件。
    old_word: 无法读取旧版 .doc 格式，请另存为 .docx。
    unknown_kind: 无法读取这种文件。请另存为以下格式之一：{kinds}。
    unopened: 文件无法打开（{cause}），请检查路径。
    empty: 文件是空的，请添加有文字的文件。
    damaged: 文件已损坏，或者其实不是 {kind} 文件（{cause}）。请重新导出。
    encrypted_pdf: 这个 PDF 已加密，请另存一份不带密码的。
    scanned_pdf: 这个 PDF 没有文字，可能是扫描件。请先做文字识别（OCR）。
    unknown_fonts: 第 {page} 页的字体无法还原成文字。请重新导出 PDF，或做文字识别（OCR）。
    encrypted_word: 文件已加密，或是改了名的 .doc。请另存为不带密码的 .docx。
    not_text: 无法识别文件的编码，请另存为 UTF-8。
    too_deep: 网页的区块嵌套超过了 {most} 层，请补上未闭合的标签。

  personal_data:
    this_file: 这份文件
    a_table: 有一个表格
    table_under: '{heading} 下面的表格'
    orders: 订单导出文件
    people: 人员或订单名单
    platform_orders: 来自 {platform} 的订单导出文件
    has_people: '{name}看起来是{kind}，任何访客都可能问到其中的内容。如果这是店铺自己的联系方式，请把表头写成“门店”或“部门”。'
    has_orders: '{name}看起来是{kind}，任何访客都可能问到其中的内容。订单请在“订单”处导入。'
    it: 其内容

  knowledge:
    no_question: '{place}没有填写问题。'
    no_answer: '{place}没有填写答案。'
    same_name: 有两个文件都叫 {file}，请给其中一个改名。
    empty_folder: '{folder} 里没有可以添加的文件。'
    only_header: '{file} 只有表头，没有内容。'
    answer_runs_on: '{place}：答案似乎延续到了下一列。请加上双引号，或以句号结尾。'
    too_many_cells: '{place}的格数比表头多。含有 {delimiter} 的内容请加上双引号，或给这一列加上表头。'
    no_such_source: 没有名为 {name} 的资料。

  products:
    no_name: '{place}没有商品名称。'
    sale_dates: '{place}：促销日期请写成 2026-10-31 的格式。'
    shopify_inventory: '{file} 像是 Shopify 的库存导出文件，没有价格。请改为导出商品。'
    too_many_in_row: '{place}（{product}）列出了 {variants} 个规格，而每行最多 {most} 个。请减少选项，或拆成多行。'
    too_many_in_table: '{place}：到这一行为止，列出的规格已超过 {most} 个。请拆分文件。'
    invalid_json: '{file} 不是有效的 JSON（{cause}）。'
    other_json: '{file}：JSON 文件只支持 tau2 的 db.json。商品请导出为 CSV，订单请在“订单”处导入。'
    woocommerce_headers: '{file} 像是 WooCommerce 的导出文件，但表头无法识别。请把 WordPress 个人资料的语言设为英语后重新导出。'

  warning:
    live_catalog: 这些商品已保存，但顾客看到的仍是在线商品目录。
    mixed_currencies: '{file}：{product} 的价格使用了多种货币（{currencies}），请统一为一种。'
    prices_with_sign: 以 {sign} 标注的价格
    bare_prices: 未注明币种的价格
    no_shop_currency: '{file}：无法确定{prices}是哪种货币，差价将由客服核算。请设置 REGULARS_CURRENCY，或添加“币种”列并填写 CNY 这样的代码。'
    unknown_currency: '{file}：无法确定{prices}是哪种货币，差价将由客服核算。请添加“币种”列并填写 CNY 这样的代码。'
    currency_assumed: '{file}：{prices}按 {currency} 处理。'
    other_return_period: '{file} 写的是“{sentence}”，但目前的退货期限是 {days} 天。请设置 REGULARS_RETURN_DAYS={stated}，或修改页面。'

  photo:
    not_a_photo: 照片必须是完整的 JPEG、PNG、WebP 或 GIF 文件。
    too_costly: 读取这张照片所需的内存或时间过多，请缩小后再发送。
    too_large: 照片不能超过 {most} MB。
    unreadable: 这张照片无法读取，请换一张。
    progressive_jpeg: 渐进式 JPEG
    too_many_pixels: '{kind} 照片最多 {most} 百万像素，这张是 {width}×{height} 像素。请缩小后再发送。'
    too_long: 照片的边长最多 {most} 像素，这张是 {width}×{height} 像素。请缩小后再发送。
    gone: 这张照片已经不存在了。

  faq:
    incomplete: 请同时填写问题和解答。
    too_long: 问题最多 {question} 个字，解答最多 {answer} 个字。
    personal: 请去掉 {detail}：任何访客都可能看到这条内容。

  console:
    no_such_member: 没有名为 {name} 的客服。
    rules_changed: 规则刚被其他人修改过。再次保存将覆盖他们的修改。
    no_such_page: 没有这个页面。
    no_such_customer: 没有这个 ID 的顾客。
    nobody_to_erase: 没有删除任何内容：没有这个 ID 的顾客。
    wrong_id_typed: 没有删除任何内容：输入的 ID 与这位顾客不符。
    stale_form: 表单已失效，请刷新页面。
    owners_only: 只有店主可以进行这项操作。
    no_such_thread: 没有这个对话：{id}。

  request:
    unavailable: 服务暂时不可用，请稍后再试。
    unstorable_id: ID 中含有无法保存的字符。
    no_such_conversation: 没有这个对话。
    too_many: 尝试次数过多，请稍后再试。
    too_large: 上传的内容超过了 {most} MB。

  rules:
    is_a_number: '{input} 是数字，请写成比较，如 {over: 100}。'
    is_text: '{input} 的值应是一个词、一个列表、{not: ...} 或 {contains: ...}。'
    impossible_value: '{input} 不可能是 {given}。可选：{choices}。'
    no_such_condition: 没有名为 {given} 的条件。是不是想写 {choices}？
    hours_form: '请写明星期和时间，如 mon-fri: 09:00-18:00。'
    no_hours: 没有任何一天有工作时间。
    no_such_day: '{given} 不是星期。请写 mon、sat-sun 或 daily。'
    not_a_span: '{given} 不是时间段，请写成 09:00-18:00。'
    ambiguous_span: '{given} 有歧义，请使用两位数的 24 小时制。'
    days_form: days 应是整数或 unlimited。
    no_effect: 规则需要 `then` 或 `days`。
    no_kinds: '请写明适用的操作，如 `for: [return, exchange]`。'
    refuses_with_days: 一条规则不能既拒绝又设置 `days`。
    no_say: 拒绝时需要 `say`，即告诉顾客的话。
    no_trigger: 指引需要 `when` 或 `if`。要对每条消息生效，请设置 INSTRUCTIONS。
    not_for_guidance: 指引只能判断顾客和订单，不能判断 {input}。
    too_long: '{file} 超过了 {most} 个字符。'
    broken_yaml: YAML 格式有误（{cause}）。请用空格缩进，含冒号的文字要加引号。
    not_yaml: '{file} 不是 YAML 文本。'
    too_many_values: 内容超过了 {most} 项。
    lost_comment: '# 之后的内容会被当作注释，请加上引号。'
    given_twice: 这一项出现了两次，是不是少了 `- `？
    no_such_name: 这里没有这个名称。{ } 里含逗号的文字需要加引号。
    missing: '`{name}` 未填写。'
    no_value: '没有填写值。以 # 开头的值需要加引号。'
    not_a_mapping: '应写成 `名称: 值`，使用英文冒号，后面加一个空格。'
    not_a_list: 这里应是列表，每项前面加 `- `。
    name_form: 名称只能包含小写英文字母、数字和 _。
    not_a_choice: 这里应填写 {choices}。
    action_exists: 智能客服已经有这项操作。
    name_taken: 这个名称已被占用，请换一个。
    no_such_change: 没有名为 {given} 的操作。是不是想写 {choices}？
    has_no_window: 只有退货和换货可以设置期限。
    window_unreachable: 上面已有适用于所有人的期限，请把这条放在前面。
    lifts_nothing: '`allow` 只能豁免它下面的规则。要设置期限，请写 `days`。'
    no_such_country: 没有名为 {given} 的国家或地区。请填写两个字母的代码，例如 DE。

  ticket:
    empty_note: 备注不能为空。
    request_changed: 顾客已修改这项申请，请重新查看。
    already_decided: 这项申请已经有了相反的处理结果。
    undecided: 请先把申请标记为已办理或不同意。
    would_be_masked: 没有发送：其中有一串数字像银行卡号或身份证号，会被隐去。如果是券码，请紧挨着在它前面写上“券码”。
    conversation_deleted: '{ticket} 的对话已被删除。'
    customer_erased: '{ticket} 的顾客已被删除。'
    empty_reply: 回复不能为空。
    no_such_ticket: 没有这个工单：{id}。

  draft:
    no_message: 请粘贴买家的消息。
    several_buyers: 有多位买家叫 {name}，请改填订单号。
    no_such_buyer: 没有找到买家或订单 {name}。请先导入订单，或者留空。

  memory:
    gone: 这条记忆已经不存在了。
    empty: 内容为空，没有可以记住的信息。
