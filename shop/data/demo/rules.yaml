# The demo shop's rules. They end with the demo.
rules:
  - if: {request.faulty: true}
    days: 30
    say:
      en: A faulty item can be returned or exchanged within 30 days.
      zh: 有质量问题的，30天内可退可换。

refund_times:
  gift_card: {en: as soon as it is processed, zh: 处理后即时到账}
  wallet: {en: within a day of processing, zh: 处理后一般当天到账}
  card: {en: 3 to 5 working days after processing, zh: 处理后3至5个工作日到账}

requests:
  price_protection:
    title: {en: Price protection, zh: 价格保护}
    about: The price of something that they bought has dropped since.
    fields:
      price_seen: {label: {en: The price that you saw, zh: 您看到的价格}, type: number}
