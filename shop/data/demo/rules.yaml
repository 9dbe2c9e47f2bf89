# The demo shop's rules. They end with the demo.
rules:
  - if: {request.faulty: true}
    days: 30
    say:
      en: A faulty item can be returned or exchanged within 30 days.
      zh: 有质量问题的，30天内可退可换。
      de: Mangelhafte Artikel können Sie innerhalb von 30 Tagen zurückgeben oder umtauschen.
      fr: Un article défectueux peut être retourné ou échangé sous 30 jours.
      es: Un artículo defectuoso se puede devolver o cambiar en un plazo de 30 días.
      ja: 不良品は30日以内であれば返品・交換を承ります。

refund_times:
  gift_card: {en: as soon as it is processed, zh: 处理后即时到账}
  wallet: {en: within a day of processing, zh: 处理后一般当天到账}
  card:
    en: 3 to 5 working days after processing
    zh: 处理后3至5个工作日到账
    de: 3 bis 5 Werktage nach der Bearbeitung
    fr: 3 à 5 jours ouvrés après le traitement
    es: entre 3 y 5 días laborables después de tramitarlo
    ja: お手続きから3〜5営業日

requests:
  price_protection:
    title: {en: Price protection, zh: 价格保护}
    about: The price of something that they bought has dropped since.
    fields:
      price_seen: {label: {en: The price that you saw, zh: 您看到的价格}, type: number}
