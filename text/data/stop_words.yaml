en: >-
  a about again all also am an and any anything are as at be been being but by can could d did do
  does doing for from had has have he her here hers him his how i if in into is it its just ll m me
  mine my myself now of oh ok okay on or our please re really s she should so some something t than that the
  their them then there these they this those to too up us ve very was we well were what when where
  which who whom why will with would you your yours
zh: >-
  我 你 您 他 她 它 我们 你们 他们 咱 咱们 俺 的 地 得 了 着 过 是 在 有 和 跟 与 及 也 都 就 还 又 很 太 挺
  吗 呢 吧 啊 呀 哦 嘛 哈 啦 嗯 哟 呗 么 这 那 这个 那个 这些 那些 一个 一下 一些 个 下 什么 啥 怎么 怎样 哪 哪个 哪些
  哪里 哪儿 多少 几 请 请问 给 把 被 让 对 从 到 帮 能 会 要 想 可以 来着 来 去 说 一 是不是 有没有 的话 亲 一款
