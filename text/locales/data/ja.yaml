# 日本語. A model wrote it. en.yaml explains the messages.

money_patterns:
  JPY: "¥#,##0"
  CNY: "#,##0.00元"

word:
  "true": はい
  "false": いいえ
  date_and_time: "{date} {time}"

answer:
  confirm: はい
  decline: いいえ
  confirm_spellings: ハイ
  also_confirm: はいお願いします | はい お願いします | 確定 | 確定します
  also_decline: やめます | やめておきます | いいえ結構です
  ok: ok | 了解 | 了解です | わかりました | お願いします
  memory_off: 記憶をオフにする
  forget_everything: すべて忘れて

  memory_on: 記憶をオンにする

item:
  with_options: "{name}（{options}）"
  option: "{name}：{value}"
  quantity: "{item} {count}点"
  more:
    other: ほか{count}種類
  everything: すべての商品
  swap: "{item}：{changes}"
  changed_option: "{name} {old} → {new}"
  other_item: "{item} → {new}"
  described: "{item} →「{description}」"
  replacement: "{item}：同じ商品の新品と交換"
  new_price: "{swap}（変更後の価格 {price}）"
  new_price_each: "{swap}（変更後の価格 1点あたり{price}）"

option:
  size: サイズ
  colour: カラー
  material: 素材
  style: タイプ
  weight: 重さ

money:
  method: "{name}"
  gift_card: ギフトカード
  card: ご利用のカード
  original_method: ご購入時のお支払い方法
  card_ending: "{method}（下4桁 {digits}）"
  up_to: 最大{amount}
  the_difference: 差額の{amount}
  share: "{method}へ{amount}"
  share_with_time: "{method}へ{amount}（{time}）"
  shares: "{first}、{last}"
  refund: "{amount}を{method}へご返金いたします。"
  refund_on_return: ご返送の商品が届きましたら、{amount}を{method}へご返金いたします。
  split_refund: "{shares}をご返金いたします。"
  split_refund_on_return: ご返送の商品が届きましたら、{shares}をご返金いたします。
  unknown_refund: 返金額を確認のうえ、{method}へご返金いたします。
  unknown_refund_on_return: ご返送の商品が届きましたら、返金額を確認のうえ{method}へご返金いたします。
  refund_in_doubt: ご返金の有無と金額は、担当者が確認いたします。
  fee: "返金額から返品手数料{fee}を差し引きます。以下の金額は差し引き後のものです。"
  fee_to_come_off: "返金額から返品手数料{fee}を差し引きます。"
  refund_time: ご返金の時期：{time}。
  charge: "{amount}を{method}へご請求いたします。"
  unknown_charge: ご注文の代金を{method}へご請求いたします。
  unknown_difference: 差額がある場合は、担当者が確認いたします。
  unknown_difference_by: 差額がある場合は、担当者が確認のうえ{method}で精算いたします。
  no_difference: 差額はございません。
  new_total: 変更後のお支払い額は{amount}となります。
  unknown_total: 変更後のお支払い額は、担当者が確認いたします。

action:
  how_to_confirm: よろしければ「{confirm}」、取りやめる場合は「{decline}」とご返信ください。
  asked_again: まだ変更は行っておりません。
  order_with_items: "{order}（{items}）"
  needs_approval: 担当者の承認が必要となりますので、結果は改めてご連絡いたします。
  reason: 理由は「{reason}」として承ります。
  faulty: 商品の不良または誤配送として承ります。
  besides: すでにご返送を承っている{items}とは別のお手続きです。
  rules_out_kinds: なお、お手続き後はこのご注文の{kinds}を承れませんので、ご了承ください。
  requested: "{name}を担当者に依頼いたしました（受付番号 {ticket}）。結果が分かり次第ご連絡いたします。"
  granted: "{name}が承認されました（受付番号 {ticket}）。"
  denied: 申し訳ございませんが、{name}は承ることができませんでした（受付番号 {ticket}）。内容に変更はございません。
  taken_back: ご依頼のとおり、{name}は取り下げました（受付番号 {ticket}）。内容に変更はございません。
  refused: 申し訳ございませんが、{name}を行うことができませんでした。
  offer_a_person: ご希望でしたら担当者が確認いたしますので、お申し付けください。
  unknown: システムの応答がなく、{name}が完了したかまだ確認できておりません。こちらで確認し、完了していなければ担当者に引き継ぎます。恐れ入りますが、数分後にもう一度お問い合わせください。
  expired: ご確認をお願いしてから1時間以上経ちましたため、変更は行っておりません。引き続きご希望の場合は、もう一度お申し付けください。
  declined: かしこまりました。このままにいたします。
  left_out: "{name}は、今回は見送りました。"

  refusal:
    rule_for_item: "{item}：{rule}"
    window_closed: 返品・交換の期限を過ぎております。
    window_of_days_closed:
      other: 返品・交換の期限（{count}日間）を過ぎております。
    not_delivered: ご注文の商品はまだお届け前です。
    unpaid: ご注文のお支払いがまだ完了しておりません。
    sold_out: ご希望の商品は在庫切れです。
    item_sold_out: "{item}は在庫切れです。"
    few_left: "{item}の在庫は残り{count}点です。"
    low_balance: 残高が不足しております。
    balance_short: "{method}の残高は{balance}で、必要な{needed}に足りません。"
    changed: ご確認をお願いした後に商品または金額が変わりました。お手数ですが、もう一度ご希望をお知らせください。
    one_at_a_time: 先にこのご注文の別の変更を完了する必要がございます。その後、もう一度お申し付けください。
    withdrawn: こちらは現在お取り扱いしておりません。
    same_address: お届け先はすでにその住所になっております。
    same_variant: ご注文の商品と同じ仕様です。
    same_method: すでにその方法でお支払いいただいております。
    already_shipped: ご注文の商品はすでに発送済みです。
    already_delivered: ご注文の商品はお届け済みとなっております。
    already_closed: このご注文はすでにキャンセルまたは返金済みです。
    already_refunded: このご注文の代金は、全額返金済みまたは返金手続き中です。
    gift_card_only: ギフトカードでのお支払いのため、ご返金先はギフトカードのみとなります。
    already_requested: そのご依頼はすでに承っております。
    already_on_ticket: そのご依頼はすでに承っております（受付番号 {ticket}）。
    was_exchanged: こちらは交換済みの商品のため、交換品の返品は担当者が承ります。
    outcome_unknown: このご注文の先の変更について、現在確認中です。
    not_found: このご注文はお客様のアカウントに見つかりませんでした。
    unreachable: 注文システムから応答がありませんでした。
    by_staff: 担当者の承認が得られませんでした。
    by_shop: 注文システムで変更を受け付けられませんでした。

  cancel:
    question: ご注文{order}のキャンセルを承ります。
    request: ご注文{order}のキャンセルを担当者に依頼いたします。
    not_charged: 代金のご請求はまだ行っておりません。
    final: キャンセル後の取り消しはできません。
    done: ご注文 {order} をキャンセルいたしました。商品は発送されません。
    name: ご注文 {order} のキャンセル
    noun: キャンセル
    for_staff: 注文 {order} のキャンセル

  address:
    question: ご注文 {order} のお届け先を「{address}」に変更いたします。
    request: ご注文 {order} のお届け先を「{address}」に変更するよう、担当者に依頼いたします。
    company: 会社名は「{company}」のままです。
    done: ご注文 {order} は「{address}」へお届けいたします。
    name: ご注文 {order} のお届け先の変更
    noun: お届け先の変更
    for_staff: 注文 {order} の届け先変更：{address}

  default_address:
    question: ご登録の住所を「{address}」に変更いたします。ご注文済みの商品のお届け先は変わりません。
    request: ご登録の住所を「{address}」に変更するよう、担当者に依頼いたします。ご注文済みの商品のお届け先は変わりません。
    done: ご登録の住所を「{address}」に変更いたしました。次回のご注文から適用されます。
    name: ご登録住所の変更
    for_staff: 登録住所の変更：{address}
    refusal:
      same_address: すでにその住所でご登録いただいております。

  return:
    question: ご注文 {order} の{items}の返品を承ります。
    request: ご注文 {order} の{items}の返品を担当者に依頼いたします。
    done: ご注文 {order} の{items}の返品を受け付けました。
    next: ご返送の方法は、追ってご案内いたします。
    name: ご注文 {order} の返品
    noun: 返品
    for_staff: 注文 {order} の返品

  exchange:
    question: ご注文 {order} について、次の内容で交換を承ります。
    request: ご注文 {order} について、次の内容で交換を担当者に依頼いたします。
    done: ご注文 {order} の交換を、次の内容で受け付けました。
    next: お手元の商品のご返送方法は、追ってご案内いたします。
    name: ご注文 {order} の交換
    noun: 交換
    for_staff: 注文 {order} の交換

  items:
    question: ご注文 {order} を、発送前に次のとおり変更いたします。
    request: ご注文 {order} を発送前に次のとおり変更するよう、担当者に依頼いたします。
    done: ご注文 {order} を変更いたしました。次の内容で発送いたします。
    name: ご注文 {order} の商品の変更
    noun: 商品の変更
    for_staff: 注文 {order} の発送前の商品変更

  payment:
    question: ご注文 {order} のお支払い方法を変更いたします。
    request: ご注文 {order} のお支払い方法の変更を担当者に依頼いたします。
    done: ご注文 {order} のお支払い方法を変更いたしました。
    name: ご注文 {order} のお支払い方法の変更
    noun: お支払い方法の変更
    for_staff: 注文 {order} の支払い方法の変更

  invoice:
    question: ご注文 {order} の領収書を「{title}」宛で発行し、{email} へお送りいたします。
    request: ご注文 {order} の領収書を「{title}」宛で発行して {email} へお送りするよう、担当者に依頼いたします。
    tax_number: 登録番号は {tax_number} と記載いたします。
    done: ご注文 {order} の領収書の発行を承りました。
    next: "{email} へお送りいたします。"
    requested: ご注文 {order} の領収書の発行を担当者に依頼いたしました（受付番号 {ticket}）。ご用意でき次第、{email} へお送りいたします。
    name: ご注文 {order} の領収書の発行
    noun: 領収書の発行
    for_staff: 注文 {order} の領収書

  urge:
    question: ご注文 {order} を急ぐよう、担当者に依頼いたします。
    done: ご注文 {order} を急ぐよう手配いたしました。お届け日のお約束はできかねますので、ご了承ください。
    requested: ご注文 {order} を急ぐよう担当者に依頼いたしました（受付番号 {ticket}）。お届け日のお約束はできかねますので、ご了承ください。
    granted: ご注文 {order} を急ぐよう、担当者が手配いたしました（受付番号 {ticket}）。
    name: ご注文 {order} のお急ぎの手配
    for_staff: 注文 {order} の督促

  forget:
    question: お客様について記憶している内容と、これまでの会話をすべて削除いたします。削除後は元に戻せません。ご注文とお問い合わせの記録は残ります。
    done: お客様について記憶していた内容とこれまでの会話を、すべて削除いたしました。
    name: 記憶している内容の削除

  forget_memories:
    question: 以下の記録と、それに触れたメッセージを削除いたします。削除後は元に戻せません。
    done: 削除いたしました。
    name: この内容の削除
    refusal:
      changed: ご確認をお願いした後に内容が変わりました。お手数ですが、削除する内容をもう一度お知らせください。

  memory_off:
    question: 記憶をオフにいたします。以後、新しい内容は記憶せず、これまでの内容も使用いたしません。
    done: 記憶をオフにいたしました。これまでの内容も削除する場合は、「{forget_everything}」とお送りください。
    name: 記憶をオフにするお手続き

  request:
    name: 「{title}」のご依頼
    name_with_order: ご注文 {order} の「{title}」のご依頼
    question: "{name}を担当者に引き継ぎます。"
    requested: "{name}を担当者に引き継ぎました（受付番号 {ticket}）。結果は改めてご連絡いたします。"
    done: "{name}の対応が完了いたしました。"
    field: "{label}：{value}"

  host:
    name: このお手続き
    name_with_order: ご注文 {order} のこのお手続き
    needs_approval: 担当者の承認が必要となりますので、結果は改めてご連絡いたします。

notice:
  nothing_pending: 現在、ご確認をお待ちしているお手続きはございません。
  as_of: ご注文の情報は {at} 時点のもので、その後変わっている場合がございます。
  remembers: なお、次回以降のご案内のため、お伺いした内容を保存しております。ご希望されない場合は「{memory_off}」とお送りください。
  remembers_at_start: いつもありがとうございます。よりよいご案内のため、お伺いした内容を保存しております。ご希望されない場合は「{memory_off}」とお送りください。
  forgotten: 以下の記録を削除いたしました。

  handed_off:
    other: 担当者にご用件をお伝えいたしました（受付番号 {ticket}）。このチャットでご返信いたします。{count}分以内に対応できない場合は、アシスタントが引き続きご案内いたします。
  transferred: 担当者にご用件をお伝えいたしました（受付番号 {ticket}）。担当者よりこちらにご返信いたします。
  passed_on: 担当者に引き継ぎました（受付番号 {ticket}）。改めてご連絡いたします。
  staff_are_away: ただいま担当者が不在で、{back}から対応いたします。ご用件はお預かりしましたので（受付番号 {ticket}）、担当者よりこちらにご返信いたします。お電話番号またはメールアドレスをお知らせいただくこともできます。それまではアシスタントがご案内いたします。
  back_today: 本日{time}
  back_tomorrow: 明日{time}
  back_on: "{day} {time}"
  just_missed: 担当者が時間内に対応できず、申し訳ございません。お電話番号またはメールアドレスをお知らせいただければ、受付番号 {ticket} に登録のうえご連絡いたします。それまではアシスタントがご案内いたします。
  contact_taken: ありがとうございます。ご連絡先を受付番号 {ticket} に登録いたしました。担当者よりご連絡いたします。
  answers_staff: ありがとうございます。ご返信を担当者に伝えました（受付番号 {ticket}）。別のご用件でしたら、改めてお知らせください。
  asks_too: いただいたメッセージは担当者にも伝えております（受付番号 {ticket}）。
  given_back: 担当者が退出いたしました。ここからはアシスタントがご案内いたします。受付番号 {ticket} は引き続き対応中です。
  closed: 受付番号 {ticket} の対応を終了いたしました。解決していない点がございましたら、お知らせください。
  reopened: 受付番号 {ticket} の対応を再開し、メッセージを担当者に伝えました。別のご用件でしたら、改めてお知らせください。
  photo: お写真をありがとうございます。担当者が確認いたします（受付番号 {ticket}）。

  unconfirmed: 一部、こちらでは確認できない点がございます。
  shall_we_pass_on: 担当者に引き継いでもよろしいでしょうか？
  ask_for_a_person: 担当者へのお取り次ぎは、いつでもお申し付けください。

  unsuitable_allergy: ご注意ください：{product}は、お伺いしているアレルギー（{need}）のある方には適しません。
  unsuitable_diet: ご注意ください：{product}は、お伺いしている食事制限（{need}）に合わない可能性がございます。
  unsuitable_avoided: ご注意ください：{product}には、避けたいとお伺いしたもの（{need}）が含まれる可能性がございます。
  some_versions: "{product}の一部の種類"
  whose_need: "{person}：{need}"

  linked: このチャットをお客様のアカウントと連携いたしました。ご注文やこれまでにお伺いした内容を確認できます。連携の解除は、当店サイトのチャットから行えます。
  not_linked: このコードは誤っているか、使用済みまたは期限切れです。ログインのうえ、当店サイトのチャットで新しいコードを取得してください。
  not_read: 申し訳ございません。お送りいただいたものを開けませんでした。文章でお知らせいただくか、10 MB以内のJPEGまたはPNGの写真をお送りください。
  passed_on_unread: メールに自動では開けない内容が含まれていたため、担当者に引き継ぎました（受付番号 {ticket}）。
  passed_on_answer: 担当者からのメッセージへのご返信でしたので、担当者に伝えました（受付番号 {ticket}）。
  no_condition: |-
    メールには次の記載もございました。
    「{words}」
    こちらは今回の変更の内容や条件には含まれません。ご承認いただいた場合、メールに同じ記載があっても、ご案内した内容のとおりに変更いたします。
  passed_on_left_out: "{no_condition}この記載は担当者に伝えました（受付番号 {ticket}）。"

  cannot_help: 申し訳ございません。ただいまこちらではご案内ができません。
  leave_contact: 担当者からご連絡できるよう、お電話番号またはメールアドレスをお知らせください。
  memory_on: 記憶をオンに戻しました。
  copy_requested: お客様のデータの写しを、担当者よりお送りいたします（受付番号 {ticket}）。
  looking_into_it: お待たせしております。ただいま確認しております（受付番号 {ticket}）。

ticket:
  charge: 請求：{money}
  refund: 返金：{money}
  difference: 差額：{money}
  due: 変更後の合計：{money}
  amount_unknown: 金額は要確認
  fee: "返品手数料（差し引き済み）：{fee}"
  fee_to_take_off: "返品手数料（未控除）：{fee}"
  faulty: 不良品または誤配送
  reason: 理由：{reason}
  title: 宛名：{title}
  tax_number: 登録番号：{tax_number}
  email: メール：{email}
  reference: 参照番号：{reference}
  asked_again: 再度の依頼：{reason}
  withdrawn: お客様がこの依頼を取り下げました。
  replaces: 上記の依頼をこの内容に差し替えます。
  unconfirmed: 店舗システムでこの変更を確認できていません。再実行する前に確認してください。
  photo: お客様から写真が届きました。
  answer: お客様の返信：{message}
  contact: 連絡先：{message}
  unverified_order: （注文 {order}、本人確認なし）
  export: お客様にご本人のデータを送付してください。コンソールのお客様ページからダウンロードできます。

  not_answered: 未回答：{message}
  unreadable: "{at} UTC のメッセージに読み取れない部分があります。原本を確認してください：{message}"
  left_out: |-
    件名・署名・引用・添付にも記載があります：{message}
    {words}
  answers_another: ほかの人のメッセージへの返信：{message}
  no_reply_to: Reply-To がなく差出人が分かりません。メールボックスから返信してください：{message}
  maybe_a_form: Reply-To（{address}）には送信していません。お問い合わせフォームからの場合は、メールボックスから返信し、From のアドレスをフォームとして登録するようサーバー管理者に依頼してください：{message}
  undelivered: 届いていない返信があります。送信トレイを確認してください。
  handed_over: チャネル側の担当者に引き継ぎました。
  session_lapsed: チャネル側の担当者が返信しないままセッションが終了しました。こちらから返信してください。
  taken_back: チャネル側の担当者の対応は終了しています。
  remembered: 記憶している内容：
  webhook:
    ticket_opened: 新しい受付 {ticket}：{note}
    ticket_updated: 受付 {ticket} の更新：{note}
    hand_off: お客様が担当者をお待ちです（受付番号 {ticket}）：{note}

attribute:
  reply_style: 返信のスタイル
  contact: 連絡方法
  name: お名前
  allergy: アレルギー
  phone: 電話番号
  email: メールアドレス
  tax_number: 登録番号
  invoice_title: 領収書の宛名
  birthday: 誕生日
  warranty: 保証
  bought: 購入日
  arrived: 到着日
  height: 身長
  weight: 体重
  age: 年齢
  ring_size: 指輪のサイズ
  trouser_size: パンツのサイズ
  shoe_size: 靴のサイズ
  size: 服のサイズ
  carrier: 配送業者
  payment: お支払い方法
  delivery_time: お届け時間帯
  address: お届け先
  city: お住まい
  skin: 肌質
  diet: 食事制限
  device: スマートフォンの機種
  job: ご職業
  health: 健康状態
  budget: ご予算
  employer: 勤務先
  school: 学校
  pet: ペット
  colour: 色
  drink: 飲み物
  food: 食べ物
  material: 素材
  scent: 香り
  preference: お好み

person:
  mother_in_law: 義理のお母様
  father_in_law: 義理のお父様
  mother: お母様
  father: お父様
  parents: ご両親
  grandmother: おばあ様
  grandfather: おじい様
  wife: 奥様
  husband: 旦那様
  partner: パートナーの方
  girlfriend: 恋人の方
  boyfriend: 恋人の方
  son: 息子様
  daughter: お嬢様
  child: お子様
  elder_child: 上のお子様
  younger_child: 下のお子様
  grandson: お孫様
  granddaughter: お孫様
  sister: ご姉妹
  elder_sister: お姉様
  younger_sister: 妹様
  brother: ご兄弟
  elder_brother: お兄様
  younger_brother: 弟様
  nephew: 甥御様
  niece: 姪御様
  aunt: おば様
  uncle: おじ様
  cousin: いとこの方
  friend: ご友人
  colleague: 同僚の方
  boss: 上司の方
  roommate: 同居の方
  neighbour: ご近所の方
  godchild: 名付け子の方
  pet: ペット
  cat: 猫
  dog: 犬

memory:
  forgotten: "[削除済み]"
  fact: "{label}：{value}"
  negated_fact: "{label}：{value}ではない"
  warranty_ends: "{thing}の保証は{month}まで"
  unclear: 「{old}」が今も当てはまるか分からないため、変更しておりません。同じ書き方でご入力いただくか、削除してください。
  about_the_rules: 当店の規定に関わる内容のため、記憶では変更できません。

hours:
  source: "営業時間のご案内"
  title: "スタッフの対応時間"
  days: "{first}〜{last}"
  open: "{days}：{times}"
  closed: "{days}：休業"
  closed_on: "{dates}も休業いたします"
  zone: "時刻は{zone}です。"

card:
  order: "[注文番号 {details}]"
  product: "[商品] “{details}”"
  link: "[リンク] “{details}”"
  mini_program: "[ミニプログラム] “{details}”"
  location: "[位置情報] “{details}”"

source:
  staff_answers: 担当者の回答

chat:
  title: カスタマーサポート
  language: 言語
  guest: ゲスト
  demo: デモショップ。利用するお客様
  built_in: 定型文での応答（言語モデルなし）
  assistant: AIアシスタント
  welcome: ご用件をお聞かせください
  welcome_more: ご注文、配送、返品について、お気軽にお尋ねください。
  remembers: 次回以降のご案内のため、お伺いした内容を記憶します。上のしおりのアイコンから、確認したりオフにしたりできます。
  try_order: 注文の配送状況を知りたい
  try_policy: 返品の条件を知りたい
  try_person: 担当者と話したい
  message: メッセージを入力
  send: 送信
  doing_orders: ご注文を確認しています…
  doing_parcel: 配送状況を確認しています…
  doing_pages: ご案内ページを確認しています…
  doing_products: 商品をお探ししています…
  doing_other: 少々お待ちください…
  new: 新しい会話
  attach: 写真を追加
  photo: 写真
  remove_photo: 写真を外す
  bad_photo: 写真はJPEG・PNG・HEIC・WebP・GIF形式で、1枚10 MBまで、4枚まで送れます。2500万画素を超える場合は縮小してください。
  photo_lost: 写真を受け取れませんでした。もう一度追加してください。
  link: 連携コードを取得
  link_help: WeChat、WhatsApp、メールでもお客様と分かるようにするには、そちらから連携コードをお送りください。
  link_code: コードは10分以内に1回だけ使えます。ご注文の情報を確認できるため、ほかの方には教えないでください。
  unlink: 連携を解除（{channels}）
  unlink_sure: すべての連携を解除しますか？解除後は、そちらでお客様を確認できなくなります。
  channel_wechat: WeChat
  channel_email: メール
  channel_chatwoot: チャットアプリ
  end: 会話を終了
  end_sure: この会話を終了して削除しますか？対応中のお問い合わせがある場合は担当者が写しを保管しますが、ここでのご返信はできなくなります。
  not_deleted: 会話はこの端末から消去しましたが、当店側の記録はまだ削除できておりません。オンラインでこのサイトを開いている間に、自動で再試行いたします。
  news: 別の会話に担当者からの返信があります。
  open_news: 見る
  unread: 新しい返信
  cancel: キャンセル
  go_ahead: はい、続けます
  delete_sure: 「{memory}」を削除しますか？削除後は元に戻せません。
  allergy_sure: アレルギーの記録がなくなり、今後は商品に{allergens}が含まれるかを確認いたしません。よろしいですか？
  unclear: この記録をどう変更すべきか判断できなかったため、変更しておりません。現在の内容だけをご入力いただくか、キャンセルして削除してください。
  memory_gone: その内容はすでに削除されています。
  not_changed: 変更できませんでした。もう一度お試しください。
  unreachable: 申し訳ございません。ただいまチャットに接続できません。
  already_answered: この確認はすでに回答済みか、期限が切れています。
  history: 会話の履歴
  no_history: 会話はまだありません。
  memory: 記憶
  memory_title: お客様について記憶している内容
  memory_on: 次の会話でも内容を覚えておく
  changed_by_staff: 担当者が修正
  changed_by_customer: お客様が修正
  no_memory: 記憶している内容はまだありません。
  correct: 修正
  save: 保存
  delete: 削除
  export: データをダウンロード
  erase: すべて削除
  erase_sure: すべての会話と記憶している内容を削除しますか？削除後は元に戻せません。ご注文の記録は残ります。
  close: 閉じる
  confirm: はい、お願いします
  decline: いいえ、やめます
  helpful: 役に立った
  unhelpful: 役に立たなかった
  source: 出典：{sources}
  staff: 担当者
  with_staff: 担当者がこちらでご返信いたします。
  retry: 再試行
  failed: 送信できませんでした。
  too_fast: メッセージが続いています。1分ほどおいてから、もう一度お試しください。
  signed_out: ログインの有効期限が切れました。当店のページを再読み込みしてください。
  sold_out: 在庫切れ
  as_of: "{at} 時点"
  status_unpaid: お支払い待ち
  status_paid: 発送準備中
  status_shipped: 発送済み
  status_delivered: お届け済み
  status_cancelled: キャンセル済み
  status_refunded: 返金済み
  placed: "{date}にご注文"
  exchange: 交換 · {swap}
  exchange_requested: 交換を申請済み
  exchange_registered: 交換を受付済み
  return: 返品 · {item}
  return_requested: 返品を申請済み
  return_registered: 返品を受付済み
  price_range: "{lowest}〜{highest}"
  fact: "{name}：{value}"

widget:
  label: カスタマーサポート
  news: 新しい返信
  wait: 接続しています…
  down: 申し訳ございません。ただいまチャットに接続できません。
  not_deleted: 会話はこの端末から消去しましたが、当店側の記録はまだ削除できておりません。オンラインでこのサイトを開いている間に、自動で再試行いたします。
  retry: 再試行
  close: 閉じる
