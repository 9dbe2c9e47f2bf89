# The words that say what a number measures, as regular expressions in which case and line breaks mean
# nothing. In a language that is not here, a number is still read, but with no unit.

# What follows the number.
units:
  amount: |-
    {sign}|{currency}|dollars?|dólar(?:es)?|bucks|pounds?|quid|euros?|yuan|yen|won|francs?|franken|pesos?|reais|rupees?|lira|TL|zł(?:otych)?|kr|
    руб\w{0,4}|евро|тенге|元|圆|块|塊|円|원|美元|美金|欧元?|英?镑|刀|日元|港[币元]|人民币|ドル|ユーロ|달러|บาท|ريال|ر\.س|درهم|रुपये|đ
  percent: |-
    [%٪]|per ?cent|prozent|pour ?cent|por cien?to|per cento|procent|процент\w{0,2}|パーセント|퍼센트
  minute: |-
    min(?:ut[eoi]?[ns]?|s)?|dakika\w{0,4}|минут\w?|分钟|分鐘|分間(?!に合)|분|นาที|دقيقة|دقائق|मिनट
  hour: |-
    (?:(?:business|working) )?(?:hours?|hrs?)|stunden?|std|heures?|horas?|uur|godzin\w?|saat\w{0,4}|час(?:а|ов)?|[个個]?小[时時]|時間|시간|ชั่วโมง|ساعة|ساعات|घंटे
  day: |-
    (?:(?:business|working|calendar|more|full|further|extra|weitere|weiteren)[ -])?(?:(?:week|work)?days?|(?:werk|arbeits|kalender|bankarbeits)?tag(?:e|en|es)?)|
    tägig\w{0,2}|jours?|d[ií]as?|giorn[oi]|(?:werk)?dag(?:en|ar|e)?|dni(?:a|ach)?|dzień|(?:iş )?gün\w{0,5}|
    (?:(?:рабоч|календарн)\w{2} )?(?:дн(?:я|ей|ям)|день|суток)|[个個]?(?:工作|自然)[日天]|天|営業日|日間?|영업일|일|วัน|يوم\w{0,2}|أيام|दिन|ngày|hari
  week: |-
    weeks?|wochen?|wöchig\w{0,2}|semaines?|semanas?|settiman[ae]|weken|tygodni\w?|hafta\w{0,4}|недел\w{1,2}|[个個]?(?:星期|礼拜)|[周週](?![岁年一二三四五六日末])間?|주일?|สัปดาห์|أسبوع|أسابيع
  month: |-
    months?|monat(?:e|en)?|monatig\w{0,2}|mois|mes(?:es|e|i)?|mês|maand(?:en)?|miesi[ąę]c\w{0,2}|месяц\w{0,2}|[个個かヶカヵケ]月|개월|เดือน|شهر\w?|أشهر|महीने
  year: |-
    years?|jahr(?:e|en|es)?|jährig\w{0,2}|ans|années?|años?|anos?|ann[oi]|jaar|lata?|yıl\w{0,3}|года?|лет|年間?|년|ปี|سنة|سنوات|साल
  measure: |-
    [kmµ]?g|lbs?|oz|[mc]?l|lit(?:er|re)s?|[kcm]?m[²³]?|inch(?:es)?|zoll|ft|feet|[kmgt]b|mp|k?w|v|m?ah|bar|°[cf]?|℃|pieces?|pcs|packs?|
    [厘毫]?米|公分|英?寸|[千毫]?克|公?斤|毫?升|度|㎡

# What multiplies the number before it.
scales:
  100: hundred
  1000: k thousand mil mille bin тыс 千 천
  10000: 万 萬 만
  1000000: million

# What may stand before an amount, as well as after it.
parts:
  sign: '[$€£¥₩₹₽₺฿₫₪₱₸₴]'
  currency: USD|EUR|GBP|CNY|RMB|JPY|KRW|CHF|CAD|AUD|NZD|HKD|SGD|TWD|INR|BRL|MXN|PLN|SEK|NOK|DKK|CZK|RUB|TRY|THB|AED|SAR|ZAR

# What joins the ends of a range, such as "3 to 5 days".
range: '[-–—~〜～]|to|and|bis(?: zum)?|und|à|au|et|a|al|y|e|tot|do|до|至|到|から'

# In a tool's JSON, the words of a field's name that say what its number measures.
fields:
  count: quantity|qty|stock|count|more|shown|size|index|rating
  day: days?
  hour: hours?
  month: months?
  percent: percent|percentage|pct|rate|discount
  amount: price|was|total|subtotal|amount|paid|balance|fee|cost|refund

# A name with a capital must have it, since it is also another word.
months:
  - january Jan januar jänner janvier janv enero ene gennaio janeiro januari stycznia ocak января يناير जनवरी มกราคม
  - february Feb februar février févr febrero febbraio fevereiro februari lutego şubat февраля فبراير फ़रवरी फरवरी กุมภาพันธ์
  - March Mar märz mär mars marzo março maart marca mart марта مارس मार्च มีนาคม
  - april Apr avril avr abril abr aprile kwietnia nisan апреля أبريل अप्रैल เมษายน
  - May mai mayo maggio maio mei maja mayıs мая مايو मई พฤษภาคม
  - june Jun juni juin junio giugno junho czerwca haziran июня يونيو जून มิถุนายน
  - july Jul juli juillet juil julio luglio julho lipca temmuz июля يوليو जुलाई กรกฎาคม
  - august Aug août agosto augustus sierpnia ağustos августа أغسطس अगस्त สิงหาคม
  - september Sep Sept septembre septiembre settembre setembro września eylül сентября سبتمبر सितंबर กันยายน
  - october Oct oktober okt octobre octubre ottobre outubro października ekim октября أكتوبر अक्टूबर ตุลาคม
  - november Nov novembre noviembre novembro listopada kasım ноября نوفمبر नवंबर พฤศจิกายน
  - december Dec dezember dez décembre déc diciembre dic dicembre dezembro grudnia aralık декабря ديسمبر दिसंबर ธันวาคม

# The numbers that German, French and Spanish pages write in words. `numbers.py` reads English and Chinese.
number_words:
  1: ein eine einem einen einer eines un une una
  2: zwei deux dos
  3: drei trois tres
  4: vier quatre cuatro
  5: fünf cinq cinco
  6: sechs seis
  7: sieben sept siete
  8: acht huit ocho
  10: zehn dix diez
  12: zwölf douze doce
  14: vierzehn quatorze catorce
  15: fünfzehn quinze quince
  20: zwanzig vingt veinte
  30: dreißig trente treinta
  60: sechzig soixante sesenta
  90: neunzig noventa
