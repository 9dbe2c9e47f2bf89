# The language of a channel's customers until they write in another, where all are likely to share one.
wechat: zh
