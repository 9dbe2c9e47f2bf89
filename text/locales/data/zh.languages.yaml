console:
  languages: 语言
  languages_help: 这里是确认、通知、按钮等固定文案。点开一条即可改写，占位符请保持原样。要添加语言，请运行 regulars languages add 并加上语言代码。
  model_wrote: 这种语言里有模型撰写的文案，请找懂这种语言的人看一遍。
  shops_language: 店铺语言
  not_in_use: 未启用
  messages_missing:
    other: 缺少 {count} 条文案，暂以其他语言显示。请在这里补上，或运行 regulars languages add {code}。
  language_unfinished:
    other: 这种语言还缺 {count} 条文案，尚未启用。请在这里补上，或运行 regulars languages add {code}。
  search_messages: 搜索文案
  message_section: 分类
  all_sections: 全部分类
  which_messages: 文案范围
  view_reworded: 已改写
  view_to_fix: 缺少或未生效
  section_word: 单个词语
  section_answer: 顾客输入的词
  section_item: 商品
  section_option: 商品规格
  section_money: 款项
  section_action: 确认
  section_notice: 通知
  section_ticket: 工单记录
  section_chat: 聊天页面
  section_console: 工作台
  section_error: 错误提示
  section_responder: 内置应答
  section_terminal: 终端
  message_missing: 缺少
  saved_text_unused: 已存文案未生效
  why_unused: 升级改动了这条文案，所以下面的内容没有生效。{fault}
  source_text: 英文
  original_text: 原文案
  placeholders: 占位符
  answer_words_help: 顾客的整条消息只是其中一个词时，就算作答复；表示同意的词会执行变更。多个写法用“|”分隔。
  restore: 恢复原文案
  sure_restore: 放弃你对这条文案的改写？
  done_restore: 已放弃改写。
  remove_language: 删除这种语言
  sure_remove_language: 删除 {language} 及其中所有改写的文案？此操作无法撤销。
  act_reworded: "{who} 改写了文案 {about}"
  act_restored: "{who} 恢复了原文案 {about}"
  act_removed_language: "{who} 删除了语言 {about}"

  translate: 翻译
  translate_into: 译成{language}
  model_translation: 模型的{language}译文
  your_original: 你写的原文
  read_before_sending: 模型已把你的回复译成{language}，尚未发送。
  figures_lost: 请核对：译文里没有原文中的 {figures}。
  figures_added: 请核对：译文里有原文没有的 {figures}。

  new_item: 换成
  like_for_like: 同款同规格
  item_wanted: 顾客的描述
  price_each: 单价 {price}

error:
  language:
    no_words: 这条文案必须包含顾客可以输入的词。
    alternatives: 其他文案会引用这一条，所以不能有多个写法（“|”）。
    not_added: 还没有添加语言 {code}。请运行 regulars languages add {code}。
    built_in: "{language}是内置语言，不能删除。"
  translation:
    no_model: 翻译需要语言模型，请设置 REGULARS_MODEL。
    message_gone: 对话里已经没有这条消息了。
    empty: 没有可翻译的内容。
    too_long: 超过 {most} 个字符的内容无法翻译。
    budget_spent: 今天的模型额度（REGULARS_DAILY_TOKENS）已用完，明天才能继续翻译。
    no_answer: 模型没有响应，请稍后再试。
    unusable: 模型的回答无法使用。
    unchanged: 这条文案仍然是英文。
