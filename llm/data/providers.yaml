# OpenAI-compatible services.
#   key:        the variable that holds the provider's key
#   window:     tokens that the chat models are taken to hold, prompt and reply together
#   extra_body: sent with every chat request; it turns thinking off
#   always_thinks_from: the first version that refuses that; it and later ones get `thinking_body`
#   max_temperature: the highest that it takes
#   quota_is_a_rate: whether its 429 about a quota means tokens a minute, and not a spent balance

openai:
  key: OPENAI_API_KEY
  default_model: gpt-5.4-mini
  window: 128000

deepseek:
  key: DEEPSEEK_API_KEY
  base_url: https://api.deepseek.com
  default_model: deepseek-flash
  window: 64000
  extra_body: {thinking: {type: disabled}}

zhipu:
  key: ZHIPUAI_API_KEY
  base_url: https://open.bigmodel.cn/api/paas/v4
  default_model: glm-5.3-flash
  window: 64000
  extra_body: {thinking: {type: disabled}}
  always_thinks_from: glm-5.3
  thinking_body: {reasoning_effort: low}
  max_temperature: 1

qwen:
  key: DASHSCOPE_API_KEY
  base_url: https://dashscope.aliyuncs.com/compatible-mode/v1
  default_model: qwen3.8-flash
  window: 32000
  extra_body: {enable_thinking: false}
  quota_is_a_rate: true

ollama:
  base_url: http://localhost:11434/v1
  window: 4096  # Ollama's default; it cuts a longer prompt without a word
  extra_body: {reasoning_effort: none}
