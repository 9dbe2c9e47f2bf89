# Deutsch. A model wrote it. en.yaml explains the messages.

word:
  "true": ja
  "false": nein
  date_and_time: "{date} um {time} Uhr"

answer:
  confirm: Ja
  decline: Nein
  confirm_spellings: ja
  also_confirm: ja bitte | ja gerne | ja gern | bestätigen | bestätigt | ich bestätige
  also_decline: nein danke | lieber nicht
  ok: ok | okay | in ordnung | alles klar
  memory_off: Speicherung ausschalten
  forget_everything: Alles vergessen

  memory_on: Speicherung einschalten

item:
  with_options: "{name} ({options})"
  option: "{name}: {value}"
  quantity: "{count} × {item}"
  more:
    one: ein weiterer Artikel
    other: "{count} weitere Artikel"
  everything: alle Artikel
  swap: "{item}: {changes}"
  changed_option: "{name} {old} → {new}"
  other_item: "{item} → {new}"
  described: "{item} → „{description}“"
  replacement: "{item}: Ersatz durch den gleichen Artikel"
  new_price: "{swap}, neuer Preis {price}"
  new_price_each: "{swap}, neuer Stückpreis {price}"

option:
  size: Größe
  colour: Farbe
  material: Material
  style: Ausführung
  weight: Gewicht

money:
  method: "{name}"
  gift_card: Ihre Geschenkkarte
  card: Ihre Karte
  original_method: Ihre ursprüngliche Zahlungsart
  card_ending: "{method} mit den Endziffern {digits}"
  up_to: bis zu {amount}
  the_difference: die Differenz von {amount}
  share: "{amount} über {method}"
  share_with_time: "{amount} über {method} ({time})"
  shares: "{first} und {last}"
  refund: Wir erstatten Ihnen {amount} über {method}.
  refund_on_return: Sobald Ihr Paket wieder bei uns ist, erstatten wir Ihnen {amount} über {method}.
  split_refund: Wir erstatten Ihnen {shares}.
  split_refund_on_return: Sobald Ihr Paket wieder bei uns ist, erstatten wir Ihnen {shares}.
  unknown_refund: Wir berechnen den Erstattungsbetrag und zahlen ihn über {method} zurück.
  unknown_refund_on_return: Sobald Ihr Paket wieder bei uns ist, berechnen wir den Erstattungsbetrag und zahlen ihn über {method} zurück.
  refund_in_doubt: Unser Team prüft, ob und in welcher Höhe Ihnen eine Erstattung zusteht.
  fee: "Von der Erstattung ziehen wir eine Rücksendegebühr von {fee} ab; im genannten Betrag ist sie bereits berücksichtigt."
  fee_to_come_off: "Von der Erstattung ziehen wir eine Rücksendegebühr von {fee} ab."
  refund_time: Das Geld sollte dann {time} bei Ihnen sein.
  charge: Wir buchen {amount} über {method} ab.
  unknown_charge: Wir buchen den Bestellbetrag über {method} ab.
  unknown_difference: Einen möglichen Preisunterschied berechnet unser Team.
  unknown_difference_by: Einen möglichen Preisunterschied berechnet unser Team und gleicht ihn über {method} aus.
  no_difference: Der Preis bleibt gleich.
  new_total: Ihre Bestellung kostet dann insgesamt {amount}.
  unknown_total: Den neuen Gesamtbetrag berechnet unser Team.

action:
  how_to_confirm: Antworten Sie bitte mit „{confirm}“, um zu bestätigen, oder mit „{decline}“, wenn alles so bleiben soll.
  asked_again: Wir haben noch nichts geändert.
  order_with_items: "{order} ({items})"
  needs_approval: Unser Team muss das erst freigeben. Wir geben Ihnen dann Bescheid.
  reason: Als Grund vermerken wir „{reason}“.
  faulty: Wir vermerken, dass der Artikel mangelhaft ist oder falsch geliefert wurde.
  besides: "Das kommt zu dem hinzu, was Sie bereits zurücksenden: {items}."
  rules_out_kinds: Bitte beachten Sie, dass wir danach für diese Bestellung {kinds} nicht mehr anbieten können.
  requested: Wir haben {name} bei unserem Team angefragt (Vorgang {ticket}) und melden uns, sobald es entschieden hat.
  granted: "Gute Nachrichten: Unser Team hat {name} freigegeben (Vorgang {ticket})."
  denied: Leider konnte unser Team {name} nicht freigeben (Vorgang {ticket}). Es bleibt also alles, wie es war.
  taken_back: Wie gewünscht haben wir {name} nicht vorgenommen (Vorgang {ticket}). Es bleibt also alles, wie es war.
  refused: Leider konnten wir {name} nicht ausführen.
  offer_a_person: Auf Wunsch sieht sich unser Team das gern an.
  unknown: >-
    Unser System hat nicht rechtzeitig geantwortet, daher wissen wir noch nicht, ob {name} geklappt hat. Wir prüfen das
    und geben es notfalls an unser Team weiter. Bitte fragen Sie in ein paar Minuten noch einmal nach.
  expired: Unsere Frage liegt über eine Stunde zurück, deshalb haben wir nichts geändert. Wenn Sie es weiterhin möchten, sagen Sie uns einfach noch einmal Bescheid.
  declined: In Ordnung, dann bleibt alles, wie es ist.
  left_out: Wir haben {name} nicht ausgeführt.

  refusal:
    rule_for_item: "{item}: {rule}"
    window_closed: Die Rückgabefrist ist abgelaufen.
    window_of_days_closed:
      one: Die Rückgabefrist von einem Tag ist abgelaufen.
      other: Die Rückgabefrist von {count} Tagen ist abgelaufen.
    not_delivered: Die Bestellung wurde noch nicht zugestellt.
    unpaid: Die Bestellung ist noch nicht bezahlt.
    sold_out: Der gewünschte Artikel ist ausverkauft.
    item_sold_out: "{item} ist ausverkauft."
    few_left: Von {item} haben wir nur noch {count} Stück.
    low_balance: Das Guthaben reicht nicht aus.
    balance_short: Für {method} beträgt das Guthaben {balance}, nötig sind aber {needed}.
    changed: Seit unserer Frage haben sich die Artikel oder der Betrag geändert. Bitte sagen Sie uns noch einmal, was Sie möchten.
    one_at_a_time: Zuerst muss eine andere Änderung an dieser Bestellung abgeschlossen sein. Bitte fragen Sie danach noch einmal.
    withdrawn: Das bieten wir nicht mehr an.
    same_address: Die Bestellung geht bereits an diese Adresse.
    same_variant: Genau diese Variante haben Sie bestellt.
    same_method: Mit dieser Zahlungsart wurde die Bestellung bereits bezahlt.
    already_shipped: Die Bestellung wurde bereits versandt.
    already_delivered: Die Bestellung ist bei uns als zugestellt vermerkt.
    already_closed: Die Bestellung wurde bereits storniert oder erstattet.
    already_refunded: Alles, was Sie für die Bestellung bezahlt haben, ist bereits erstattet oder wird es in Kürze.
    gift_card_only: Die Bestellung wurde mit einer Geschenkkarte bezahlt, daher können wir nur auf eine Geschenkkarte erstatten.
    already_requested: Diese Anfrage liegt uns bereits vor.
    already_on_ticket: Diese Anfrage liegt uns bereits vor (Vorgang {ticket}).
    was_exchanged: Dieser Artikel wurde schon umgetauscht. Den Ersatz kann nur unser Team zurücknehmen.
    outcome_unknown: Wir prüfen noch eine frühere Änderung an dieser Bestellung.
    not_found: Die Bestellung gehört nicht mehr zu Ihrem Konto.
    unreachable: Unser Bestellsystem hat nicht geantwortet.
    by_staff: Unser Team konnte das nicht freigeben.
    by_shop: Unser Bestellsystem hat die Änderung nicht angenommen.

  cancel:
    question: Wir können die Bestellung {order} für Sie stornieren.
    request: Wir können unser Team bitten, die Bestellung {order} zu stornieren.
    not_charged: Abgebucht wurde dafür noch nichts.
    final: Eine Stornierung lässt sich nicht rückgängig machen.
    done: Die Bestellung {order} ist storniert und wird nicht versandt.
    name: die Stornierung der Bestellung {order}
    noun: eine Stornierung
    for_staff: Bestellung {order} stornieren

  address:
    question: Wir können die Bestellung {order} stattdessen an „{address}“ schicken.
    request: Wir können unser Team bitten, die Bestellung {order} stattdessen an „{address}“ zu schicken.
    company: Der Firmenname bleibt „{company}“.
    done: Die Bestellung {order} geht jetzt an „{address}“.
    name: die Adressänderung für die Bestellung {order}
    noun: eine Adressänderung
    for_staff: "Lieferadresse der Bestellung {order} ändern in: {address}"

  default_address:
    question: Wir können Ihre Standardadresse in „{address}“ ändern. Für bereits aufgegebene Bestellungen ändert sich dadurch nichts.
    request: Wir können unser Team bitten, Ihre Standardadresse in „{address}“ zu ändern. Für bereits aufgegebene Bestellungen ändert sich dadurch nichts.
    done: Ihre Standardadresse lautet jetzt „{address}“ und gilt ab Ihrer nächsten Bestellung.
    name: die Änderung Ihrer Standardadresse
    for_staff: "Standardadresse ändern in: {address}"
    refusal:
      same_address: Das ist bereits Ihre Standardadresse.

  return:
    question: "Diese Rückgabe können wir zur Bestellung {order} für Sie anmelden: {items}."
    request: "Diese Rückgabe können wir zur Bestellung {order} bei unserem Team anfragen: {items}."
    done: "Ihre Rückgabe zur Bestellung {order} ist angemeldet: {items}."
    next: Zur Rücksendung melden wir uns gesondert bei Ihnen.
    name: die Rückgabe zur Bestellung {order}
    noun: eine Rückgabe
    for_staff: Rückgabe zur Bestellung {order}

  exchange:
    question: "Diesen Umtausch können wir zur Bestellung {order} für Sie anmelden:"
    request: "Diesen Umtausch können wir zur Bestellung {order} bei unserem Team anfragen:"
    done: "Ihr Umtausch zur Bestellung {order} ist angemeldet:"
    next: Zur Rücksendung der erhaltenen Ware melden wir uns gesondert bei Ihnen.
    name: die Umtauschanfrage zur Bestellung {order}
    noun: einen Umtausch
    for_staff: Umtausch zur Bestellung {order}

  items:
    question: "Wir können die Bestellung {order} vor dem Versand so ändern:"
    request: "Wir können unser Team bitten, die Bestellung {order} vor dem Versand so zu ändern:"
    done: "Wir haben die Bestellung {order} geändert und verschicken sie so:"
    name: die Artikeländerung in der Bestellung {order}
    noun: eine Artikeländerung
    for_staff: Artikel der Bestellung {order} vor dem Versand ändern

  payment:
    question: Wir können die Zahlungsart der Bestellung {order} ändern.
    request: Wir können unser Team bitten, die Zahlungsart der Bestellung {order} zu ändern.
    done: Wir haben die Zahlungsart der Bestellung {order} geändert.
    name: die Änderung der Zahlungsart für die Bestellung {order}
    noun: eine Änderung der Zahlungsart
    for_staff: Zahlungsart der Bestellung {order} ändern

  invoice:
    question: Wir können für die Bestellung {order} eine Rechnung auf „{title}“ ausstellen und an {email} senden.
    request: Wir können unser Team bitten, für die Bestellung {order} eine Rechnung auf „{title}“ auszustellen und an {email} zu senden.
    tax_number: Darauf steht die Steuernummer {tax_number}.
    done: Ihre Rechnungsanfrage zur Bestellung {order} ist bei uns eingegangen.
    next: Wir senden die Rechnung an {email}.
    requested: Wir haben die Rechnung zur Bestellung {order} bei unserem Team angefragt (Vorgang {ticket}). Sobald sie fertig ist, geht sie an {email}.
    name: die Rechnungsanfrage zur Bestellung {order}
    noun: eine Rechnung
    for_staff: Rechnung zur Bestellung {order}

  urge:
    question: Wir können unser Team bitten, die Bestellung {order} zu beschleunigen.
    done: Wir haben darum gebeten, die Bestellung {order} zu beschleunigen. Einen Termin können wir leider nicht zusagen.
    requested: Wir haben unser Team gebeten, die Bestellung {order} zu beschleunigen (Vorgang {ticket}). Einen Termin können wir leider nicht zusagen.
    granted: Unser Team hat bei der Bestellung {order} für Sie nachgehakt (Vorgang {ticket}).
    name: die Beschleunigung der Bestellung {order}
    for_staff: Bestellung {order} beschleunigen

  forget:
    question: Wir können alles löschen, was wir uns über Sie gemerkt haben, auch unsere Unterhaltungen. Das lässt sich nicht rückgängig machen. Ihre Bestellungen und Vorgänge bleiben erhalten.
    done: Wir haben alles gelöscht, was wir uns über Sie gemerkt hatten, auch unsere Unterhaltungen.
    name: die Löschung der gemerkten Angaben

  forget_memories:
    question: "Wir können Folgendes aus unseren Notizen endgültig löschen, samt den Nachrichten dazu:"
    done: Die Angabe ist gelöscht.
    name: die Löschung dieser Angabe
    refusal:
      changed: Diese Angabe hat sich seit unserer Frage geändert. Bitte sagen Sie uns noch einmal, was wir löschen sollen.

  memory_off:
    question: Wir können die Speicherung ausschalten. Dann merken wir uns nichts Neues über Sie und verwenden auch nichts Früheres.
    done: Die Speicherung ist ausgeschaltet. Wenn wir auch das bisher Gemerkte löschen sollen, schreiben Sie „{forget_everything}“.
    name: die Abschaltung der Speicherung

  request:
    name: Ihre Anfrage „{title}“
    name_with_order: Ihre Anfrage „{title}“ zur Bestellung {order}
    question: Wir können {name} an unser Team weitergeben.
    requested: Wir haben {name} an unser Team weitergegeben (Vorgang {ticket}) und melden uns, sobald es entschieden hat.
    done: Wir haben {name} erledigt.
    field: "{label}: {value}"

  host:
    name: diese Änderung
    name_with_order: diese Änderung an der Bestellung {order}
    needs_approval: Unser Team muss das erst freigeben. Wir geben Ihnen dann Bescheid.

notice:
  nothing_pending: Zurzeit wartet nichts auf Ihre Bestätigung.
  as_of: Unsere Angaben zu Ihrer Bestellung sind vom {at}. Seitdem kann sich etwas geändert haben.
  remembers: "Übrigens: Wir merken uns, was Sie uns mitteilen, um Ihnen beim nächsten Mal besser zu helfen. Wenn Sie das nicht möchten, schreiben Sie einfach „{memory_off}“."
  remembers_at_start: Willkommen zurück. Wir merken uns, was Sie uns mitteilen, um Ihnen besser zu helfen. Wenn Sie das nicht möchten, schreiben Sie einfach „{memory_off}“.
  forgotten: "Folgendes haben wir aus unseren Notizen gelöscht:"

  handed_off:
    one: Wir haben Ihr Anliegen an unser Team weitergegeben (Vorgang {ticket}). Die Antwort erhalten Sie hier. Ist innerhalb einer Minute niemand frei, hilft Ihnen der Assistent weiter.
    other: Wir haben Ihr Anliegen an unser Team weitergegeben (Vorgang {ticket}). Die Antwort erhalten Sie hier. Ist innerhalb von {count} Minuten niemand frei, hilft Ihnen der Assistent weiter.
  transferred: Wir haben Ihr Anliegen an unser Team weitergegeben (Vorgang {ticket}). Die Antwort erhalten Sie hier.
  passed_on: Wir haben Ihr Anliegen intern weitergegeben (Vorgang {ticket}) und melden uns bei Ihnen.
  staff_are_away: >-
    Unser Team ist gerade nicht da und {back} wieder erreichbar. Wir haben Ihre Nachricht hinterlegt (Vorgang {ticket}), die Antwort erhalten Sie hier.
    Sie können uns gern auch eine Telefonnummer oder E-Mail-Adresse dalassen. Bis dahin hilft Ihnen der Assistent weiter.
  back_today: heute ab {time} Uhr
  back_tomorrow: morgen ab {time} Uhr
  back_on: am {day} ab {time} Uhr
  just_missed: >-
    Leider konnte niemand aus unserem Team rechtzeitig antworten. Wenn Sie uns eine Telefonnummer oder E-Mail-Adresse nennen, vermerken wir sie
    im Vorgang {ticket} und melden uns bei Ihnen. Bis dahin hilft Ihnen der Assistent weiter.
  contact_taken: Vielen Dank. Wir haben Ihre Kontaktdaten im Vorgang {ticket} vermerkt, damit sich unser Team bei Ihnen melden kann.
  answers_staff: Vielen Dank. Wir haben Ihre Antwort an unser Team weitergegeben (Vorgang {ticket}). Falls Sie etwas anderes gemeint haben, sagen Sie uns einfach Bescheid.
  asks_too: Auch unser Team hat Ihre Nachricht erhalten (Vorgang {ticket}).
  given_back: Unser Team hat die Unterhaltung verlassen, jetzt hilft Ihnen wieder der Assistent. Der Vorgang {ticket} bleibt offen.
  closed: Wir haben den Vorgang {ticket} abgeschlossen. Falls noch etwas nicht stimmt, sagen Sie uns einfach Bescheid.
  reopened: Wir haben den Vorgang {ticket} wieder geöffnet und Ihre Nachricht an unser Team weitergegeben. Falls Sie etwas anderes gemeint haben, sagen Sie uns einfach Bescheid.
  photo: Danke für das Foto. Unser Team sieht es sich an (Vorgang {ticket}).

  unconfirmed: Einen Punkt können wir hier nicht sicher bestätigen.
  shall_we_pass_on: Sollen wir das an unser Team weitergeben?
  ask_for_a_person: Sie können jederzeit nach unserem Team fragen.

  unsuitable_allergy: "Bitte beachten Sie: Wegen der Allergie, die Sie uns genannt haben ({need}), raten wir von {product} ab."
  unsuitable_diet: "Bitte beachten Sie: Bei {product} passt die Zusammensetzung möglicherweise nicht zur genannten Ernährungsweise ({need})."
  unsuitable_avoided: "Bitte beachten Sie: In {product} ist möglicherweise enthalten, was Sie vermeiden möchten ({need})."
  some_versions: einigen Varianten von {product}
  whose_need: "{person}: {need}"

  linked: Dieser Chat ist jetzt mit Ihrem Konto verknüpft, sodass wir Ihre Bestellungen und bisherigen Angaben sehen. Im Chat auf unserer Website können Sie das wieder aufheben.
  not_linked: Dieser Code ist falsch, schon verwendet oder abgelaufen. Bitte melden Sie sich an und holen Sie sich im Chat auf unserer Website einen neuen.
  not_read: Leider können wir nicht öffnen, was Sie geschickt haben. Bitte schreiben Sie es uns oder senden Sie ein Foto als JPEG oder PNG mit höchstens 10 MB.
  passed_on_unread: Ihre E-Mail enthält etwas, das wir nicht automatisch öffnen können. Wir haben sie deshalb an unser Team weitergegeben (Vorgang {ticket}).
  passed_on_answer: Sie haben auf eine Nachricht aus unserem Team geantwortet. Wir haben Ihre Antwort dorthin weitergegeben (Vorgang {ticket}).
  no_condition: |-
    In Ihrer E-Mail steht außerdem:
    „{words}“
    Das ist weder Teil dieser Änderung noch eine Bedingung dafür. Wenn Sie bestätigen, führen wir die Änderung genau wie beschrieben aus, auch wenn das erneut in Ihrer E-Mail steht.
  passed_on_left_out: "{no_condition} Diesen Teil haben wir an unser Team weitergegeben (Vorgang {ticket})."

  cannot_help: Leider können wir Ihnen dabei hier gerade nicht weiterhelfen.
  leave_contact: Bitte nennen Sie uns eine Telefonnummer oder E-Mail-Adresse, damit unser Team Sie erreichen kann.
  memory_on: Die Speicherung ist wieder eingeschaltet.
  copy_requested: Unser Team schickt Ihnen eine Kopie Ihrer Daten (Vorgang {ticket}).
  looking_into_it: Vielen Dank für Ihre Geduld. Wir kümmern uns darum (Vorgang {ticket}).

ticket:
  charge: "Abbuchung: {money}"
  refund: "Erstattung: {money}"
  difference: "Preisunterschied: {money}"
  due: "Neuer Gesamtbetrag: {money}"
  amount_unknown: noch zu berechnen
  fee: "Rücksendegebühr, bereits abgezogen: {fee}"
  fee_to_take_off: "Rücksendegebühr, noch abzuziehen: {fee}"
  faulty: Mangelhafter oder falscher Artikel
  reason: "Grund: {reason}"
  title: "Ausgestellt auf: {title}"
  tax_number: "Steuernummer: {tax_number}"
  email: "E-Mail: {email}"
  reference: "Referenz: {reference}"
  asked_again: "Erneut angefragt: {reason}"
  withdrawn: Die Anfrage wurde zurückgezogen.
  replaces: Dies ersetzt die Anfrage oben.
  unconfirmed: Das Shopsystem hat diese Änderung nicht bestätigt. Bitte vor dem Wiederholen prüfen.
  photo: Es wurde ein Foto geschickt.
  answer: "Antwort: {message}"
  contact: "Kontakt: {message}"
  unverified_order: "(Bestellung {order}, nicht verifiziert)"
  export: Bitte die Kundendaten zusenden. Sie lassen sich auf der Kundenseite der Konsole herunterladen.

  not_answered: "Nicht beantwortet: {message}"
  unreadable: "Ein Teil der Nachricht vom {at} UTC war nicht lesbar, bitte das Original öffnen: {message}"
  left_out: |-
    In Betreff, Signatur, Zitat oder Anhängen steht mehr zu: {message}
    {words}
  answers_another: "Antwort auf die Nachricht einer anderen Person: {message}"
  no_reply_to: "Kein Reply-To nennt den Absender, bitte aus dem Postfach antworten: {message}"
  maybe_a_form: 'An das Reply-To ({address}) wurde nichts gesendet. Stammt die Nachricht aus Ihrem Kontaktformular, antworten Sie aus dem Postfach und lassen Sie den Absender von der Serververwaltung als Formular eintragen: {message}'
  undelivered: Eine Antwort ist nicht angekommen. Bitte im Postausgang nachsehen.
  handed_over: An das Team des Kanals übergeben.
  session_lapsed: Das Team des Kanals hat nicht geantwortet, bevor die Sitzung ablief. Bitte von hier aus antworten.
  taken_back: Nicht mehr beim Team des Kanals.
  remembered: "Was wir uns gemerkt haben:"
  webhook:
    ticket_opened: "Neuer Vorgang {ticket}: {note}"
    ticket_updated: "Neues zum Vorgang {ticket}: {note}"
    hand_off: "Jemand wartet auf das Team (Vorgang {ticket}): {note}"

attribute:
  reply_style: Antwortstil
  contact: Kontaktweg
  name: Name
  allergy: Allergie
  phone: Telefonnummer
  email: E-Mail
  tax_number: Steuernummer
  invoice_title: Rechnungsempfänger
  birthday: Geburtstag
  warranty: Garantie
  bought: Kaufdatum
  arrived: Lieferdatum
  height: Körpergröße
  weight: Gewicht
  age: Alter
  ring_size: Ringgröße
  trouser_size: Hosengröße
  shoe_size: Schuhgröße
  size: Kleidergröße
  carrier: Paketdienst
  payment: Zahlungsart
  delivery_time: Lieferzeit
  address: Lieferadresse
  city: Wohnort
  skin: Hauttyp
  diet: Ernährungsweise
  device: Handymodell
  job: Beruf
  health: Gesundheit
  budget: Budget
  employer: Arbeitgeber
  school: Schule
  pet: Haustier
  colour: Farbe
  drink: Getränk
  food: Essen
  material: Material
  scent: Duft
  preference: Vorliebe

person:
  mother_in_law: Schwiegermutter
  father_in_law: Schwiegervater
  mother: Mutter
  father: Vater
  parents: Eltern
  grandmother: Großmutter
  grandfather: Großvater
  wife: Ehefrau
  husband: Ehemann
  partner: Partner
  girlfriend: Freundin
  boyfriend: Freund
  son: Sohn
  daughter: Tochter
  child: Kind
  elder_child: älteres Kind
  younger_child: jüngeres Kind
  grandson: Enkel
  granddaughter: Enkelin
  sister: Schwester
  elder_sister: ältere Schwester
  younger_sister: jüngere Schwester
  brother: Bruder
  elder_brother: älterer Bruder
  younger_brother: jüngerer Bruder
  nephew: Neffe
  niece: Nichte
  aunt: Tante
  uncle: Onkel
  cousin: Cousin oder Cousine
  friend: Freund oder Freundin
  colleague: Kollege oder Kollegin
  boss: Chef oder Chefin
  roommate: Mitbewohner
  neighbour: Nachbar
  godchild: Patenkind
  pet: Haustier
  cat: Katze
  dog: Hund

memory:
  forgotten: "[gelöscht]"
  fact: "{label}: {value}"
  negated_fact: "{label}: nicht {value}"
  warranty_ends: Die Garantie für {thing} endet im {month}
  unclear: Wir haben nichts geändert, weil unklar ist, ob „{old}“ noch gilt. Bitte formulieren Sie es ähnlich oder löschen Sie den Eintrag.
  about_the_rules: Das betrifft die Regeln des Shops, die sich über die Speicherung nicht ändern lassen.

hours:
  source: "Unsere Servicezeiten"
  title: "Erreichbarkeit unseres Teams"
  days: "{first} bis {last}"
  open: "{days}: {times}"
  closed: "{days}: geschlossen"
  closed_on: "Außerdem geschlossen am {dates}"
  zone: "Zeitzone: {zone}."

card:
  order: "[Bestellnummer {details}]"
  product: "[Produkt] “{details}”"
  link: "[Link] “{details}”"
  mini_program: "[Miniprogramm] “{details}”"
  location: "[Standort] “{details}”"

source:
  staff_answers: Antworten unseres Teams

chat:
  title: Kundenservice
  language: Sprache
  guest: Gast
  demo: Demo-Shop. Chatten als
  built_in: Textbausteine, kein Sprachmodell
  assistant: KI-Assistent
  welcome: Wie können wir helfen?
  welcome_more: Fragen Sie uns zu einer Bestellung, einem Paket oder einer Rückgabe.
  remembers: Wir merken uns, was Sie uns mitteilen, um Ihnen beim nächsten Mal besser zu helfen. Über das Lesezeichen oben können Sie es einsehen oder ausschalten.
  try_order: Wo ist meine Bestellung?
  try_policy: Wie funktioniert die Rückgabe?
  try_person: Ich möchte mit einem Menschen sprechen
  message: Nachricht schreiben
  send: Senden
  doing_orders: Wir sehen uns Ihre Bestellung an …
  doing_parcel: Wir verfolgen Ihr Paket …
  doing_pages: Wir lesen in unseren Hilfeseiten nach …
  doing_products: Wir durchsuchen unser Sortiment …
  doing_other: Einen Moment bitte …
  new: Neue Unterhaltung
  attach: Foto hinzufügen
  photo: Foto
  remove_photo: Foto entfernen
  bad_photo: Sie können bis zu vier Fotos als JPEG, PNG, HEIC, WebP oder GIF mit je 10 MB senden. Fotos mit über 25 Megapixeln verkleinern Sie bitte vorher.
  photo_lost: Ihr Foto ist nicht bei uns angekommen. Bitte fügen Sie es noch einmal hinzu.
  link: Verknüpfungscode anfordern
  link_help: Damit wir Sie auch bei WeChat, WhatsApp oder per E-Mail erkennen, schicken Sie uns dort einen Verknüpfungscode.
  link_code: Der Code gilt einmal und zehn Minuten lang. Bitte geben Sie ihn nicht weiter, denn er öffnet den Zugang zu Ihren Bestellungen.
  unlink: Verknüpfung aufheben ({channels})
  unlink_sure: Alle Verknüpfungen aufheben? Wir erkennen Sie dort dann nicht mehr.
  channel_wechat: WeChat
  channel_email: E-Mail
  channel_chatwoot: Chat-App
  end: Unterhaltung beenden
  end_sure: Diese Unterhaltung beenden und löschen? Bei einem offenen Vorgang behält unser Team eine Kopie, kann Ihnen hier aber nicht mehr antworten.
  not_deleted: Ihre Unterhaltung ist von diesem Gerät entfernt, aber unsere Kopie konnten wir noch nicht löschen. Wir versuchen es erneut, sobald diese Seite geöffnet und online ist.
  news: Unser Team hat Ihnen in einer anderen Unterhaltung geantwortet.
  open_news: Lesen
  unread: Neue Antwort
  cancel: Abbrechen
  go_ahead: Ja, fortfahren
  delete_sure: Sollen wir „{memory}“ löschen? Das lässt sich nicht rückgängig machen.
  allergy_sure: Damit entfällt eine Allergie aus unseren Notizen, und wir prüfen Produkte nicht mehr auf {allergens}. Sind Sie sicher?
  unclear: Wir waren nicht sicher, was das für diesen Eintrag bedeutet, und haben ihn nicht geändert. Bitte schreiben Sie nur, was jetzt gilt, oder brechen Sie ab und löschen Sie ihn.
  memory_gone: Das haben wir bereits gelöscht.
  not_changed: Die Änderung hat leider nicht geklappt. Bitte versuchen Sie es noch einmal.
  unreachable: Unser Chat ist leider gerade nicht erreichbar.
  already_answered: Diese Frage ist schon beantwortet oder abgelaufen.
  history: Unterhaltungen
  no_history: Noch keine Unterhaltungen.
  memory: Gemerkte Angaben
  memory_title: Was wir uns über Sie gemerkt haben
  memory_on: Angaben für spätere Unterhaltungen merken
  changed_by_staff: Von unserem Team korrigiert
  changed_by_customer: Von Ihnen korrigiert
  no_memory: Wir haben uns noch nichts gemerkt.
  correct: Korrigieren
  save: Speichern
  delete: Löschen
  export: Meine Daten herunterladen
  erase: Alles löschen
  erase_sure: Sollen wir alle Unterhaltungen und alles Gemerkte löschen? Das lässt sich nicht rückgängig machen. Ihre Bestellungen bleiben erhalten.
  close: Schließen
  confirm: Bestätigen
  decline: Nein, danke
  helpful: Hilfreich
  unhelpful: Nicht hilfreich
  source: "Quelle: {sources}"
  staff: Unser Team
  with_staff: Jemand aus unserem Team antwortet Ihnen hier.
  retry: Erneut versuchen
  failed: Das hat leider nicht geklappt.
  too_fast: Das sind gerade zu viele Nachrichten auf einmal. Bitte versuchen Sie es in einer Minute wieder.
  signed_out: Ihre Anmeldung ist abgelaufen. Bitte laden Sie die Seite unseres Shops neu.
  sold_out: Ausverkauft
  as_of: "Stand: {at}"
  status_unpaid: Unbezahlt
  status_paid: Bezahlt
  status_shipped: Versandt
  status_delivered: Zugestellt
  status_cancelled: Storniert
  status_refunded: Erstattet
  placed: Bestellt am {date}
  exchange: Umtausch – {swap}
  exchange_requested: Umtausch angefragt
  exchange_registered: Umtausch erfasst
  return: Rücksendung – {item}
  return_requested: Rücksendung angefragt
  return_registered: Rücksendung erfasst
  price_range: "{lowest}–{highest}"
  fact: "{name}: {value}"

widget:
  label: Kundenservice
  news: Neue Antwort
  wait: Verbindung wird hergestellt …
  down: Unser Chat ist leider gerade nicht erreichbar.
  not_deleted: Ihre Unterhaltung ist von diesem Gerät entfernt, aber unsere Kopie konnten wir noch nicht löschen. Wir versuchen es erneut, sobald diese Seite geöffnet und online ist.
  retry: Erneut versuchen
  close: Schließen
