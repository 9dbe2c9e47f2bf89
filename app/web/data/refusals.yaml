# The Chinese for errors and notes that staff may meet. A key is a part of the English, which begins
# and ends in its own words. {} stands for anything and {n} for a number; the Chinese has them as
# {1}, {2} and so on. A test fails when a reader of files gains an error that is not here.

# Places and advice
", row {n}": "，第 {1} 行"
", line {n}": "，第 {1} 行"
", order {n}": "，第 {1} 个订单"
"Export it again.": 请重新导出。
"Export it again": 请重新导出
"Split it.": 请拆分后再试。
"Export the file again, and do not save it from Excel unless that column is text.": 请重新导出；除非该列是文本格式，否则不要用 Excel 保存。
"Use one of ": "可选："
" cannot be {}. Use one of ": " 不能是 {1}。可选："
" takes {}, not ": " 的格式应为 {1}，而不是 "

# The console
"Only an owner can do that.": 只有店主可以进行这项操作。
"That form is not this console's. Reload the page.": 表单已失效，请刷新页面。
"Too many requests. Wait a little, and try again.": 尝试次数过多，请稍后再试。
"The request is larger than {n} MB.": 上传的内容超过了 {1} MB。
"The shop's assistant is unavailable. Try again shortly.": 服务暂时不可用，请稍后再试。
"Not Found": 没有这个页面。
"There is no ticket ": "没有这个工单："
"There is no thread ": "没有这个对话："
"There is no such memory.": 这条记忆已经不存在了。
"The reply is empty.": 回复不能为空。
"The note is empty.": 备注不能为空。
"The conversation of {} has been deleted.": "{1} 的对话已被删除。"
"The customer of {} has been erased.": "{1} 的顾客已被删除。"
"Mark its request done or declined first.": 请先把申请标记为已办理或不同意。
"The customer has changed that request. Read it again.": 顾客已修改这项申请，请重新查看。
"That request has already been decided the other way.": 这项申请已经有了相反的处理结果。
"This was not sent: a number in it looks like a card's or an id, and would be masked. If it is a voucher, write “voucher” just before it.": 没有发送：其中有一串数字像银行卡号或身份证号，会被隐去。如果是券码，请紧挨着在它前面写上“券码”。
"Nobody is called {}. `regulars staff list` names them.": 没有名为 {1} 的客服。
"No customer has that id.": 没有这个 ID 的顾客。
"Nothing was erased: no customer has that id.": 没有删除任何内容：没有这个 ID 的顾客。
"Nothing was erased: the id that you typed is not this customer's.": 没有删除任何内容：输入的 ID 与这位顾客不符。
"Several buyers are called {}. Give an order's number.": 有多位买家叫 {1}，请改填订单号。
"Paste the buyer's message.": 请粘贴买家的消息。
"No buyer or order is called {}. Import their orders first, or leave it empty.": 没有找到买家或订单 {1}。请先导入订单，或者留空。
"Somebody has changed the rules meanwhile. Save again to replace theirs.": 规则刚被其他人修改过。再次保存将覆盖他们的修改。
"Give both a question and its answer.": 请同时填写问题和解答。
"A question may have {n} characters, and an answer {n}.": 问题最多 {1} 个字，解答最多 {2} 个字。
"Take out {}: every visitor may be told this.": 请去掉 {1}：这条内容可能会告诉任何访客。
"That is about the shop's rules, which memory cannot change.": 这涉及店铺规则，不能通过记忆来更改。
"There is nothing to remember: the text is empty.": 内容为空。
"There is no source {}. `regulars knowledge list` names them.": 没有名为 {1} 的资料。

# Photos
"A photo may have {n} MB, and this has more.": 照片不能超过 {1} MB。
"A photo must be a whole JPEG, PNG, WebP or GIF file.": 照片必须是完整的 JPEG、PNG、WebP 或 GIF 文件。
"A progressive JPEG photo may have {n} megapixels, and this is {n} by {n} pixels.": 渐进式 JPEG 照片最多 {1} 百万像素，这张是 {2}×{3} 像素。
"A {} photo may have {n} megapixels, and this is {n} by {n} pixels.": "{1} 照片最多 {2} 百万像素，这张是 {3}×{4} 像素。"
"A photo may have {n} pixels on a side, and this is {n} by {n} pixels.": 照片的边长最多 {1} 像素，这张是 {2}×{3} 像素。
"This photo takes too much memory or time to read.": 读取这张照片所需的内存或时间过多。
" Send a smaller copy.": 请缩小后再发送。
"This photo could not be read. Send another copy.": 这张照片无法读取，请换一张。

# The outbox
"That message has been dealt with already.": 这条消息已经处理过了。
"There is no such photo.": 这张照片已经不存在了。
"the server stopped while sending it": 发送过程中服务中断
"not delivered": 未送达
"five messages have been sent since they last wrote": 顾客上次来消息后已发满 5 条
"{n} messages have been sent since they last wrote": 顾客上次来消息后已发满 {1} 条
"they last wrote over {n} hours ago": 顾客上次来消息已超过 {1} 小时
"the session has ended": 会话已结束
"WeChat's own staff have the session, or it has ended": 会话正由微信里的人工接待，或已结束
"WeChat's error ": "微信错误 "
" answered {n}": " 返回了 {1}"
" cannot be reached": " 无法连接"
" did not answer": " 没有响应"

# Any file
"Name at least one file to import.": 请至少选择一个文件。
" unpacks to more than {}. ": " 解压后超过了 {1}。"
" is larger than {}. ": " 超过了 {1}。"
" is neither text nor a workbook.": " 既不是文本文件，也不是表格。"
" is not a file.": " 不是文件。"
" is empty.": " 是空的。"
" cannot be read: ": " 无法读取："
" is damaged or cut off ({}). Save it again.": " 已损坏或不完整（{1}），请重新保存。"
" is a web page or XML. Open it in Excel and save it as xlsx.": " 其实是网页或 XML。请用 Excel 打开，另存为 xlsx。"
"its sep= line names no usable delimiter.": sep= 一行没有给出可用的分隔符。
"the file is cut off, after {n} of {n} cells. ": 文件不完整，应有 {2} 格，只有 {1} 格。
" is nearly all blank, but reaches as far as cell {}.": " 几乎全是空白，却一直延伸到单元格 {1}。"
" has a comment on a vast range of cells. Delete it.": " 有一条批注覆盖了极大的单元格范围，请删除它。"
"Sheet {} has a long text merged over {n} rows. Split it.": 工作表 {1} 有一段长文本合并了 {2} 行，请取消合并。
" is damaged, or has a cell far from the rest.": " 已损坏，或有单元格远离其余内容。"
" Delete what lies outside the table, or copy the table into a new xlsx workbook.": 请删除表格以外的内容，或把表格复制到新的 xlsx 工作簿中。
" cannot be read as a workbook ({}). Unpack it if it is a zip, or save it again as xlsx with no password.": " 无法作为表格读取（{1}）。如果是压缩包请先解压，否则请另存为不带密码的 xlsx。"
"a quote is never closed, so the file is cut off or damaged. ": 有一个引号没有闭合，文件不完整或已损坏。
"--encoding cannot be {}. Use one such as gb18030, big5 or cp1252.": --encoding 不能是 {1}。请填写 gb18030、big5、cp1252 等。
"the text is not {}. Check --encoding": 文本不是 {1} 编码，请检查 --encoding
"the text is damaged, or in an unknown encoding. Save it as UTF-8, or use --encoding": 文本已损坏或编码未知。请另存为 UTF-8，或填写 --encoding
"the file is cut off inside a character. ": 文件在一个字符的中间被截断。
"read as {}If that is wrong, use --encoding.": 按以下编码读取：{1}如有误，请填写 --encoding。
", which gives ": "，读出 "
"It could also be ": "也可能是 "

# Orders
" is not an amount that an order can have.": " 不是有效的订单金额。"
" is not a price.": " 不是有效的价格。"
"the amount {} is ambiguous: it could be {} or {}. Say which with --decimal point or --decimal comma.": 金额 {1} 有歧义，可能是 {2}，也可能是 {3}。请用 --decimal 指定小数点。
"the {} is in scientific notation: it was stored as a number, and its digits are lost. ": "{1} 是科学计数法：它被存成了数字，位数已经丢失。"
" cannot be the ": " 不能用作 "
"order number ": "订单号 "
"tracking number ": "快递单号 "
"there are {n} items but {n} quantities.": 有 {1} 件商品，却有 {2} 个数量。
"the quantity {} is not a whole number.": 数量 {1} 不是整数。
"an item has no name.": 有一件商品没有名称。
"the order number {} has lost its last digits, as the others have. ": 订单号 {1} 和其他订单号一样，丢失了末尾几位。
"the order number is missing.": 缺少订单号。
"order {} has another customer in {} {n}. Keep one.": 订单 {1} 在第 {3} 行的顾客与此不同，请只保留一个。
"order {} has another status in {} {n}. Keep one.": 订单 {1} 在第 {3} 行的状态与此不同，请只保留一个。
"order {} has another total in {} {n}. Keep one.": 订单 {1} 在第 {3} 行的金额与此不同，请只保留一个。
"there is no column {}, which --map {} names.": 没有 --map {2} 指定的列 {1}。
"No order was saved": 没有保存任何订单
" is nested more than {} levels deep.": " 的嵌套超过了 {1} 层。"
" has no orders.": " 里没有订单。"
"it is not a JSON object.": 它不是 JSON 对象。
"the JSON is ": "JSON 有误："
"broken or cut off": 格式错误或不完整
"cut off.": 不完整。
"--map knows no field {}. ": --map 没有 {1} 这个字段。
"order {} has no status, and no such order has been imported. Import its order file too, or use --map status=COLUMN or --default-status.": 订单 {1} 没有状态，之前也没有导入过。请同时导入它的订单文件，或填写 --map status=列名，或 --default-status。
"order {} was imported for another customer, from a {} file. Give one shop's order numbers a prefix, or correct the customer.": 订单 {1} 已从 {2} 的文件导入，属于另一位顾客。请给其中一家店的订单号加前缀，或更正顾客。
"the date {} is ambiguous. Say which with ": "日期 {1} 有歧义，请指定："
" is not a date. Write it as 2026-10-31 14:05, or leave it blank.": " 不是日期。请写成 2026-10-31 14:05，或留空。"
"--currency takes a code such as USD, not ": "--currency 应为 CNY 这样的代码，而不是 "
"the status {} is unknown. Say what it means with --status ": "无法识别状态 {1}。请说明它的含义：--status "
"no header has an order number and something about the order (found {}). Name the columns, as in --map id=COLUMN --map status=COLUMN.": 没有找到含订单号和订单信息的表头（现有 {1}）。请用 --map 指定列名，如 id=列名、status=列名。
" has a header but no orders.": " 只有表头，没有订单。"
"it has {n} cells and the header has {n}. Put quotes around a value that contains ": "这一行有 {1} 格，表头有 {2} 格。含有分隔符的值请加上引号，分隔符是 "
"left out, since it has no header of orders.": 没有订单表头，已跳过。
"the status {} was read as {}; see --status.": 状态 {1} 按 {2} 处理；可用 --status 修改。
"; see --dates.": ；可用 --dates 修改。
"rows left out as repeats": 重复而跳过的行
"rows left out as not orders": 不是订单而跳过的行
" was left out where it could not be read": " 无法读取的部分已跳过"
"Orders that staff marked done, but this file has otherwise": 客服已标记办理、但这份文件与之不符的订单
" or --": " 或 --"
"it looks older than what is known, which was kept ({} in all)": 它似乎比已有数据旧，以下订单保留了原有内容（共 {1} 个）
". If the file is right, import it with `regulars orders import --overwrite`.": 。如果文件无误，请用 `regulars orders import --overwrite` 导入。
"amounts with no currency were taken to be {}; see REGULARS_CURRENCY and --currency.": 没有币种的金额已按 {1} 处理；参见 REGULARS_CURRENCY 和 --currency。
"amounts in {} were taken to be {}; see REGULARS_CURRENCY and --currency.": 以 {1} 标注的金额已按 {2} 处理；参见 REGULARS_CURRENCY 和 --currency。
"Customer ids with several phones, which may be several people": 有多个电话、可能不是同一个人的顾客 ID

# Knowledge and products
"The PDF has no text, so it is probably scanned. Run OCR on it first.": 这个 PDF 没有文字，可能是扫描件。请先做文字识别（OCR）。
"The PDF is encrypted. Save a copy without its password.": 这个 PDF 已加密，请另存一份不带密码的。
"The fonts of p. {} do not say which letters they draw. Export the PDF again, or run OCR on it.": 第 {1} 页的字体无法还原成文字。请重新导出 PDF，或做文字识别（OCR）。
"Word's old .doc format cannot be read. Save it as .docx.": 无法读取旧版 .doc 格式，请另存为 .docx。
"This kind of file cannot be read. Save it as one of ": "无法读取这种文件。请另存为以下格式之一："
"The file is empty. Add one that has text.": 文件是空的，请添加有文字的文件。
"The file has no text. Add one that has.": 文件里没有文字，请添加有文字的文件。
"The file cannot be opened ({}). Check the path.": 文件无法打开（{1}）。
"The file is damaged, or is not really {}. ": 文件已损坏，或者其实不是 {1}。
"Its blocks nest more than {n} deep. Close the tags that are left open.": 网页的区块嵌套超过了 {1} 层，请补上未闭合的标签。
"The file is not text in a known encoding. Save it as UTF-8.": 无法识别文件的编码，请另存为 UTF-8。
"The file is encrypted, or a renamed .doc. Save it as a plain .docx.": 文件已加密，或是改了名的 .doc。请另存为不带密码的 .docx。
" has no question.": " 没有问题。"
" has no answer.": " 没有答案。"
" has no product name.": " 没有商品名称。"
" looks like {}, and any visitor could be told what is in it. ": " 看起来是{1}，其中的内容可能被告诉任何访客。"
"an order export": 订单导出文件
"a list of people or their orders": 人员或订单名单
"Give orders to `regulars orders import`.": 订单请在“订单”处导入。
"If these are the shop's own contacts, head them Branch or Department (门店, 部门).": 如果这是店铺自己的联系方式，请把表头写成“门店”或“部门”。
" has more cells than the header. Put a cell that holds {} in double quotes, or give the column a header.": " 的格数比表头多。含有 {1} 的内容请加上双引号，或给这一列加上表头。"
"the answer seems to run on into the next column. Put it in double quotes, or end it with a full stop.": 答案似乎延续到了下一列。请加上双引号，或以句号结尾。
" holds no file of a kind that can be added.": " 里没有可以添加的文件。"
" has no rows under its header.": " 只有表头，没有内容。"
"Two files are named {}. Rename one, or add their folder.": 有两个文件都叫 {1}，请给其中一个改名。
"write each date of the sale as 2026-10-31.": 促销日期请写成 2026-10-31 的格式。
" looks like Shopify's inventory export, which has no prices. Export the products instead.": " 像是 Shopify 的库存导出文件，没有价格。请改为导出商品。"
" is not valid JSON ": " 不是有效的 JSON "
"of JSON files, only the products of tau2's db.json are read. Export products as CSV, and give orders to `regulars orders import`.": JSON 文件只支持 tau2 的 db.json。商品请导出为 CSV，订单请在“订单”处导入。
" looks like WooCommerce's export, with headers that are not known. Set your WordPress profile's language to English, and export it again.": " 像是 WooCommerce 的导出文件，但表头无法识别。请把 WordPress 个人资料的语言设为英语后重新导出。"
"Customers are shown the column {}. To hide it, head it Internal or 内部.": “{1}”这一列会展示给顾客。如需隐藏，请把表头写成“内部”。
"A table has no ruled lines, so its columns are guessed. Word or HTML is surer.": 有一个表格没有边框线，各列是推测的。用 Word 或 HTML 更可靠。
"The status {} is taken to mean for sale.": 状态 {1} 按“在售”处理。
" is not read as a price, stock or status, but shown as text.": " 不作为价格、库存或状态读取，只作为文字展示。"
" is taken to be the stock.": " 按库存处理。"
"The stock {} is taken as unknown.": 库存 {1} 按“未知”处理。
": prices with no currency are taken to be in {}.": ：未注明币种的价格按 {1} 处理。
": prices in {} are taken to be in {}.": ：以 {1} 标注的价格按 {2} 处理。
": prices with no currency could be in any of several currencies, so staff will work out price differences.": ：价格未注明币种，差价将由客服核算。
": prices in {} could be in any of several currencies, so staff will work out price differences.": ：无法确定以 {1} 标注的价格是哪种货币，差价将由客服核算。
" Set REGULARS_CURRENCY, or add a Currency column with a code such as USD.": 请设置 REGULARS_CURRENCY，或添加“币种”列并填写 CNY 这样的代码。
" Add a Currency column with a code such as USD.": 请添加“币种”列并填写 CNY 这样的代码。
" has prices in {}. Use one currency.": " 的价格使用了多种货币（{1}）。请统一为一种。"
" lists {} variants, and a row may have {}. List fewer options, or split the row.": 列出了 {1} 个规格，而每行最多 {2} 个。请减少选项，或拆成多行。
"the lists so far make over {} variants. Split the file.": 到这一行为止，列出的规格已超过 {1} 个。请拆分文件。
"There are more notes like these, which are not shown.": 还有更多类似的提示，未全部列出。
"These products are kept, but customers are shown the live catalogue.": 这些商品已保存，但顾客看到的仍是在线商品目录。
" says {}, but returns are accepted for {n} days. Set REGULARS_RETURN_DAYS={n}, or change the page.": " 写的是 {1}，但目前的退货期限是 {2} 天。请设置 REGULARS_RETURN_DAYS={3}，或修改页面。"

# Rules
" is longer than {} characters.": " 超过了 {1} 个字符。"
" is not YAML text.": " 不是 YAML 文本。"
"this is not YAML ({}). ": YAML 格式有误（{1}）。
"Indent with spaces, and put quotes round a text that has a colon in it.": 请用空格缩进，含冒号的文字要加引号。
"it has more than {} values": 内容超过了 {1} 项
"all from its # would be lost as a comment. Put it in quotes": "# 之后的内容会被当作注释，请加上引号"
"this is given twice. Is a `- ` missing?": 这一项出现了两次，是不是少了 `- `？
"nothing is called that here. A text with a comma needs quotes inside { }": "这里没有这个名称。{ } 里含逗号的文字需要加引号"
"` is missing": "` 未填写"
"it has no value. One that starts with # needs quotes": "没有填写值。以 # 开头的值需要加引号"
"`name: value` is expected, with an ASCII colon and a space after it": "应写成 `名称: 值`，使用英文冒号，后面加一个空格"
"a list is expected, with `- ` before each entry": 这里应是列表，每项前面加 `- `
"a name has only small English letters, digits and _": 名称只能包含小写英文字母、数字和 _
"the agent has such an action already": 智能客服已经有这项操作
"that name is taken. Choose another": 这个名称已被占用，请换一个
"no country is called {}. Give its two-letter code, such as DE": 没有名为 {1} 的国家或地区。请填写两个字母的代码，例如 DE
"no change is called {}. ": 没有名为 {1} 的操作。
"there is no condition {}. ": 没有名为 {1} 的条件。
"Did you mean {}?": 是不是想写 {1}？
"only a return or an exchange has a window": 只有退货和换货可以设置期限
"a rule above gives everybody a window. Put this one first": 上面已有适用于所有人的期限，请把这条放在前面
"`allow` only lifts the rules below it. For a window, give `days`": "`allow` 只能豁免它下面的规则。要设置期限，请写 `days`"
" takes a word, a list, {not: ...} or {contains: ...}": " 的值应是一个词、一个列表、{not: ...} 或 {contains: ...}"
" is never {}. It is one of ": " 不可能是 {1}。可选："
" is a number. Compare it, as in {over: 100}": " 是数字，请写成比较，如 {over: 100}"
"days is a whole number, or unlimited": days 应是整数或 unlimited
"a rule needs `then` or `days`": 规则需要 `then` 或 `days`
"say which changes it is for, as in `for: [return, exchange]`": "请写明适用的操作，如 `for: [return, exchange]`"
"a rule cannot both refuse and give `days`": 一条规则不能既拒绝又设置 `days`
"a refusal needs `say`: what the customer is told": 拒绝时需要 `say`，即告诉顾客的话
"guidance needs `when` or `if`. For every turn, set INSTRUCTIONS": 指引需要 `when` 或 `if`。要对每条消息生效，请设置 INSTRUCTIONS
"guidance can test the customer and their orders, not ": "指引只能判断顾客和订单，不能判断 "
" is no day. Write mon, sat-sun or daily": " 不是星期。请写 mon、sat-sun 或 daily"
"give days and their times, as in mon-fri: 09:00-18:00": "请写明星期和时间，如 mon-fri: 09:00-18:00"
"no day has any hours": 没有任何一天有工作时间
" is no span of time. Write it as 09:00-18:00": " 不是时间段，请写成 09:00-18:00"
" is ambiguous. Use the 24-hour clock, with two digits": " 有歧义，请使用两位数的 24 小时制"
"Input should be ": "应为 "
