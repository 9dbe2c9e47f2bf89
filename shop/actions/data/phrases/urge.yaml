cue: 催|加急|[快早](?:点|些)|尽[快早]|赶[紧快]|抓紧|速度发|\b(?:hurry|rush|expedite|speed (?:it |this |that |things )?up|chase|sooner|faster|asap|as soon as)\b
statuses: [paid, shipped]
zh: 催下发货，等着用|麻烦催催这单|订单A1234早点发|请尽快安排发出|给我加急处理一下这个订单|催单|帮我催催发货|帮我催一下这个订单|替我催一下仓库发货|快些寄出来吧|抓紧给我发货呀|赶紧发，我急用|帮忙催催仓库|希望能尽早发货|不用催了|麻烦快点寄给我|可不可以加急发出|拜托这两天就尽早给我发出|今天就给我赶紧发了好吗
en: please hurry my order|can you speed up B1234|chase my parcel for me|could you ship it sooner, I need it|please expedite my order|send it asap please
