cue: 换|\b(?:exchang\w+|swap\w*|replace\w*)\b
statuses: [delivered]
pages: {en: returns and exchanges, zh: 换货}
instead: items
sure_from: 0.4
zh: 我要换货|我想申请换货|收到的鞋小了，想换大一码|水壶帮我换成白色|A1234换一件L码|这件给我换个颜色|麻烦调换一下尺码|给我换个新的|想换个M码|衬衫大了，想换个小号|换一下码数吧|这件不用换了|裤子太肥，我要换小一号|想把收到的外套换成黑色的
en: I need to exchange it for another size|swap the kettle for a white one|exchange B1234 for a large|I'd like to swap these for size 9|please replace it with a new one|I want an exchange|can I exchange the coat for the red one|please send me a replacement
