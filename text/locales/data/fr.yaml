# Français. A model wrote it. en.yaml explains the messages.

word:
  "true": oui
  "false": non
  date_and_time: "{date} à {time}"

answer:
  confirm: oui
  decline: non
  confirm_spellings: oui
  also_confirm: oui merci | oui svp | oui s'il vous plaît | confirmer | je confirme | oui je confirme
  also_decline: non merci
  ok: ok | okay | d'accord | entendu
  memory_off: désactiver la mémoire
  forget_everything: tout oublier

  memory_on: activer la mémoire

item:
  with_options: "{name} ({options})"
  option: "{name} : {value}"
  quantity: "{count} × {item}"
  more:
    one: un autre article
    many: "{count} autres articles"
    other: "{count} autres articles"
  everything: tous les articles
  swap: "{item} : {changes}"
  changed_option: "{name} {old} → {new}"
  other_item: "{item} → {new}"
  described: "{item} → « {description} »"
  replacement: "{item} : remplacement à l’identique"
  new_price: "{swap}, au prix de {price}"
  new_price_each: "{swap}, au prix de {price} l’unité"

option:
  size: taille
  colour: couleur
  material: matière
  style: style
  weight: poids

money:
  method: votre {name}
  gift_card: votre carte cadeau
  card: votre carte
  original_method: votre moyen de paiement d’origine
  card_ending: "{method} se terminant par {digits}"
  up_to: jusqu’à {amount}
  the_difference: la différence de {amount}
  share: "{amount} sur {method}"
  share_with_time: "{amount} sur {method} ({time})"
  shares: "{first} et {last}"
  refund: Nous vous rembourserons {amount} sur {method}.
  refund_on_return: Dès réception de votre colis, nous vous rembourserons {amount} sur {method}.
  split_refund: Nous vous rembourserons {shares}.
  split_refund_on_return: Dès réception de votre colis, nous vous rembourserons {shares}.
  unknown_refund: Nous calculerons votre remboursement et le verserons sur {method}.
  unknown_refund_on_return: Dès réception de votre colis, nous calculerons votre remboursement et le verserons sur {method}.
  refund_in_doubt: Notre équipe vérifiera si un remboursement vous est dû, et de quel montant.
  fee: "Nous déduisons du remboursement des frais de retour de {fee} ; le montant indiqué en tient déjà compte."
  fee_to_come_off: "Nous déduisons du remboursement des frais de retour de {fee}."
  refund_time: Vous devriez ensuite recevoir la somme {time}.
  charge: Nous prélèverons {amount} sur {method}.
  unknown_charge: Nous prélèverons le montant de la commande sur {method}.
  unknown_difference: Notre équipe calculera l’éventuelle différence de prix.
  unknown_difference_by: Notre équipe calculera l’éventuelle différence de prix et la régularisera sur {method}.
  no_difference: Le prix reste le même.
  new_total: Votre commande s’élèvera alors à {amount}.
  unknown_total: Notre équipe calculera le nouveau total.

action:
  how_to_confirm: Répondez « {confirm} » pour confirmer, ou « {decline} » pour ne rien changer.
  asked_again: Nous n’avons encore rien modifié.
  order_with_items: "{order} ({items})"
  needs_approval: Notre équipe doit d’abord donner son accord, et nous vous informerons de sa décision.
  reason: Nous indiquerons comme motif « {reason} ».
  faulty: Nous indiquerons que l’article est défectueux ou non conforme.
  besides: "Cela s’ajoute à ce que vous nous retournez déjà : {items}."
  rules_out_kinds: À noter qu’ensuite, nous ne pourrons plus proposer {kinds} pour cette commande.
  requested: Nous avons demandé à notre équipe {name} (dossier {ticket}). Nous vous préviendrons dès qu’elle aura pris sa décision.
  granted: "Bonne nouvelle : notre équipe a accepté {name} (dossier {ticket})."
  denied: Nous sommes désolés, notre équipe n’a pas pu accepter {name} (dossier {ticket}). Rien n’a donc été modifié.
  taken_back: Comme vous l’avez demandé, nous n’avons pas effectué {name} (dossier {ticket}). Rien n’a donc été modifié.
  refused: Nous sommes désolés, nous n’avons pas pu effectuer {name}.
  offer_a_person: Si vous le souhaitez, notre équipe peut examiner votre demande.
  unknown: >-
    Notre système n’a pas répondu à temps, et nous ne savons pas encore si {name} a abouti. Nous allons vérifier, et
    transmettre à notre équipe si ce n’est pas le cas. N’hésitez pas à nous redemander dans quelques minutes.
  expired: Notre question date de plus d’une heure, nous n’avons donc rien modifié. Si vous le souhaitez toujours, il suffit de nous le redire.
  declined: Très bien, nous ne changeons rien.
  left_out: Nous n’avons pas effectué {name}.

  refusal:
    rule_for_item: "{item} : {rule}"
    window_closed: Le délai de retour est dépassé.
    window_of_days_closed:
      one: Le délai de retour d’un jour est dépassé.
      many: Le délai de retour de {count} jours est dépassé.
      other: Le délai de retour de {count} jours est dépassé.
    not_delivered: La commande n’a pas encore été livrée.
    unpaid: La commande n’a pas encore été payée.
    sold_out: L’article demandé est en rupture de stock.
    item_sold_out: L’article {item} est en rupture de stock.
    few_left: Il ne nous en reste que {count} pour l’article {item}.
    low_balance: Le solde est insuffisant.
    balance_short: Il reste {balance} sur {method}, alors qu’il faut {needed}.
    changed: Les articles ou le montant ont changé depuis notre question. Merci de nous redire ce que vous souhaitez.
    one_at_a_time: Une autre modification de cette commande doit d’abord être réglée. Merci de nous redemander ensuite.
    withdrawn: Nous ne proposons plus ce service.
    same_address: La commande est déjà prévue à cette adresse.
    same_variant: C’est le modèle que vous avez commandé.
    same_method: La commande a déjà été payée de cette façon.
    already_shipped: La commande a déjà été expédiée.
    already_delivered: La commande est indiquée comme livrée.
    already_closed: La commande a déjà été annulée ou remboursée.
    already_refunded: Tout ce que vous avez payé pour cette commande a été remboursé, ou le sera bientôt.
    gift_card_only: La commande a été payée par carte cadeau, et ne peut donc être remboursée que sur une carte cadeau.
    already_requested: Nous avons déjà cette demande.
    already_on_ticket: Nous avons déjà cette demande (dossier {ticket}).
    was_exchanged: Cet article a déjà été échangé, et seule notre équipe peut reprendre celui qui l’a remplacé.
    outcome_unknown: Nous vérifions encore une modification précédente de cette commande.
    not_found: La commande ne figure plus dans votre compte.
    unreachable: Notre système de commandes n’a pas répondu.
    by_staff: Notre équipe n’a pas pu l’accepter.
    by_shop: Notre système de commandes n’a pas accepté la modification.

  cancel:
    question: Nous pouvons annuler la commande {order}.
    request: Nous pouvons demander à notre équipe d’annuler la commande {order}.
    not_charged: Aucun montant ne vous a été débité.
    final: Une annulation est définitive.
    done: La commande {order} est annulée et ne sera pas expédiée.
    name: l’annulation de la commande {order}
    noun: d’annulation
    for_staff: Annuler la commande {order}

  address:
    question: Nous pouvons envoyer la commande {order} à l’adresse « {address} ».
    request: Nous pouvons demander à notre équipe d’envoyer la commande {order} à l’adresse « {address} ».
    company: Le nom de l’entreprise restera « {company} ».
    done: La commande {order} sera désormais livrée à l’adresse « {address} ».
    name: le changement d’adresse de la commande {order}
    noun: de changement d’adresse
    for_staff: "Nouvelle adresse pour la commande {order} : {address}"

  default_address:
    question: Nous pouvons remplacer votre adresse par défaut par « {address} ». Vos commandes déjà passées ne sont pas concernées.
    request: Nous pouvons demander à notre équipe de remplacer votre adresse par défaut par « {address} ». Vos commandes déjà passées ne sont pas concernées.
    done: Votre adresse par défaut est désormais « {address} ». Nous l’utiliserons pour votre prochaine commande.
    name: le changement de votre adresse par défaut
    for_staff: "Nouvelle adresse par défaut : {address}"
    refusal:
      same_address: C’est déjà votre adresse par défaut.

  return:
    question: "Nous pouvons organiser ce retour pour la commande {order} : {items}."
    request: "Nous pouvons demander ce retour à notre équipe pour la commande {order} : {items}."
    done: "Nous avons enregistré votre retour pour la commande {order} : {items}."
    next: Nous vous recontacterons pour vous indiquer comment renvoyer le colis.
    name: le retour pour la commande {order}
    noun: de retour
    for_staff: Retour pour la commande {order}

  exchange:
    question: "Nous pouvons faire cet échange pour la commande {order} :"
    request: "Nous pouvons demander cet échange à notre équipe pour la commande {order} :"
    done: "Nous avons enregistré votre échange pour la commande {order} :"
    next: Nous vous recontacterons pour vous indiquer comment renvoyer l’article à échanger.
    name: l’échange pour la commande {order}
    noun: d’échange
    for_staff: Échange pour la commande {order}

  items:
    question: "Nous pouvons modifier ainsi la commande {order} avant son expédition :"
    request: "Nous pouvons demander à notre équipe de modifier ainsi la commande {order} avant son expédition :"
    done: "Nous avons modifié la commande {order}, qui sera expédiée ainsi :"
    name: la modification des articles de la commande {order}
    noun: de modification des articles
    for_staff: Modifier les articles de la commande {order} avant expédition

  payment:
    question: Nous pouvons changer le moyen de paiement de la commande {order}.
    request: Nous pouvons demander à notre équipe de changer le moyen de paiement de la commande {order}.
    done: Nous avons changé le moyen de paiement de la commande {order}.
    name: le changement de moyen de paiement de la commande {order}
    noun: de changement de moyen de paiement
    for_staff: Changer le moyen de paiement de la commande {order}

  invoice:
    question: Nous pouvons établir une facture pour la commande {order} au nom de « {title} », et l’envoyer à {email}.
    request: Nous pouvons demander à notre équipe une facture pour la commande {order}, au nom de « {title} », à envoyer à {email}.
    tax_number: Le numéro fiscal {tax_number} y figurera.
    done: Nous avons bien reçu votre demande de facture pour la commande {order}.
    next: Nous l’enverrons à {email}.
    requested: Nous avons demandé à notre équipe une facture pour la commande {order} (dossier {ticket}). Elle sera envoyée à {email} dès qu’elle sera prête.
    name: la demande de facture pour la commande {order}
    noun: de facture
    for_staff: Facture pour la commande {order}

  urge:
    question: Nous pouvons demander à notre équipe d’accélérer la commande {order}.
    done: Nous avons demandé que la commande {order} soit accélérée, sans pouvoir vous garantir de date.
    requested: Nous avons demandé à notre équipe d’accélérer la commande {order} (dossier {ticket}), sans pouvoir vous garantir de date.
    granted: Notre équipe a relancé la commande {order} pour vous (dossier {ticket}).
    name: la relance de la commande {order}
    for_staff: Accélérer la commande {order}

  forget:
    question: Nous pouvons effacer tout ce que nous avons retenu à votre sujet, ainsi que nos conversations. C’est définitif. Vos commandes et vos dossiers seront conservés.
    done: Nous avons effacé tout ce que nous avions retenu à votre sujet, ainsi que nos conversations.
    name: l’effacement de ce que nous avons retenu

  forget_memories:
    question: "Nous pouvons effacer définitivement ceci de nos notes, ainsi que les messages qui le mentionnent :"
    done: C’est effacé.
    name: l’effacement de cette information
    refusal:
      changed: Cette information a changé depuis notre question. Merci de nous redire ce qu’il faut effacer.

  memory_off:
    question: Nous pouvons désactiver la mémoire. Nous ne retiendrons alors rien de nouveau à votre sujet, et n’utiliserons rien d’ancien.
    done: La mémoire est désactivée. Pour effacer aussi ce que nous avons déjà retenu, écrivez « {forget_everything} ».
    name: la désactivation de la mémoire

  request:
    name: votre demande « {title} »
    name_with_order: votre demande « {title} » pour la commande {order}
    question: Nous pouvons transmettre {name} à notre équipe.
    requested: Nous avons transmis {name} à notre équipe (dossier {ticket}), et vous informerons de sa décision.
    done: Nous avons traité {name}.
    field: "{label} : {value}"

  host:
    name: cette modification
    name_with_order: cette modification de la commande {order}
    needs_approval: Notre équipe doit d’abord donner son accord, et nous vous informerons de sa décision.

notice:
  nothing_pending: Rien n’attend votre confirmation pour le moment.
  as_of: Nos informations sur votre commande datent du {at} et ont pu évoluer depuis.
  remembers: Pour information, nous retenons ce que vous nous dites afin de mieux vous aider la prochaine fois. Si vous ne le souhaitez pas, écrivez simplement « {memory_off} ».
  remembers_at_start: Ravis de vous retrouver. Nous retenons ce que vous nous dites afin de mieux vous aider. Si vous ne le souhaitez pas, écrivez simplement « {memory_off} ».
  forgotten: "Nous avons effacé ceci de nos notes :"

  handed_off:
    one: Nous avons transmis votre demande à notre équipe (dossier {ticket}), qui vous répondra ici. Si personne n’est disponible d’ici {count} minute, l’assistant reprendra la conversation.
    many: Nous avons transmis votre demande à notre équipe (dossier {ticket}), qui vous répondra ici. Si personne n’est disponible d’ici {count} minutes, l’assistant reprendra la conversation.
    other: Nous avons transmis votre demande à notre équipe (dossier {ticket}), qui vous répondra ici. Si personne n’est disponible d’ici {count} minutes, l’assistant reprendra la conversation.
  transferred: Nous avons transmis votre demande à notre équipe (dossier {ticket}), qui vous répondra ici.
  passed_on: Nous avons transmis votre demande au service concerné (dossier {ticket}), qui reviendra vers vous.
  staff_are_away: >-
    Notre équipe est absente pour le moment, et sera de retour {back}. Nous lui avons laissé votre message (dossier {ticket}), et elle vous répondra ici.
    Vous pouvez aussi nous laisser un numéro de téléphone ou une adresse e-mail. En attendant, l’assistant reste à votre disposition.
  back_today: aujourd’hui à {time}
  back_tomorrow: demain à {time}
  back_on: le {day} à {time}
  just_missed: >-
    Nous sommes désolés, personne de notre équipe n’a pu répondre à temps. Laissez-nous un numéro de téléphone ou une adresse e-mail, que nous
    ajouterons au dossier {ticket} pour vous recontacter. En attendant, l’assistant reste à votre disposition.
  contact_taken: Merci. Nous avons ajouté vos coordonnées au dossier {ticket}, afin que notre équipe puisse vous recontacter.
  answers_staff: Merci. Nous avons transmis votre réponse à notre équipe (dossier {ticket}). S’il s’agissait d’autre chose, dites-le-nous.
  asks_too: Notre équipe a également reçu votre message (dossier {ticket}).
  given_back: Notre équipe a quitté la conversation, et l’assistant est de nouveau à votre disposition. Le dossier {ticket} reste ouvert.
  closed: Nous avons clôturé le dossier {ticket}. Si quelque chose ne va toujours pas, dites-le-nous.
  reopened: Nous avons rouvert le dossier {ticket} et transmis votre message à notre équipe. S’il s’agissait d’autre chose, dites-le-nous.
  photo: Merci pour la photo. Notre équipe va l’examiner (dossier {ticket}).

  unconfirmed: Il y a un point que nous ne pouvons pas confirmer.
  shall_we_pass_on: Souhaitez-vous que nous transmettions votre demande à notre équipe ?
  ask_for_a_person: Vous pouvez demander à parler à notre équipe à tout moment.

  unsuitable_allergy: "Attention : nous vous déconseillons {product} en raison de l’allergie que vous nous avez signalée ({need})."
  unsuitable_diet: "Attention : pour {product}, la composition pourrait ne pas convenir au régime que vous nous avez signalé ({need})."
  unsuitable_avoided: "Attention : ce que vous souhaitez éviter ({need}) peut être présent dans {product}."
  some_versions: certaines versions de {product}
  whose_need: "{person} : {need}"

  linked: Cette conversation est désormais liée à votre compte. Nous voyons donc vos commandes et ce que vous nous avez dit. Vous pouvez annuler cela dans le chat de notre site.
  not_linked: Ce code est incorrect, déjà utilisé ou expiré. Connectez-vous pour en obtenir un nouveau dans le chat de notre site.
  not_read: Désolés, nous ne pouvons pas ouvrir ce que vous avez envoyé. Écrivez-le-nous, ou envoyez une photo JPEG ou PNG de 10 Mo au plus.
  passed_on_unread: Votre e-mail contient un élément que nous ne pouvons pas ouvrir automatiquement. Nous l’avons donc transmis à notre équipe (dossier {ticket}).
  passed_on_answer: Vous avez répondu à un message de notre équipe, à qui nous avons transmis votre réponse (dossier {ticket}).
  no_condition: |-
    Votre e-mail indique aussi :
    « {words} »
    Cela ne fait pas partie de cette modification, et n’en est pas une condition. Si vous confirmez, nous ferons la modification telle que nous la décrivons, même si votre e-mail le mentionne à nouveau.
  passed_on_left_out: "{no_condition} Nous avons transmis ce point à notre équipe (dossier {ticket})."

  cannot_help: Nous sommes désolés, nous ne pouvons pas vous aider ici pour le moment.
  leave_contact: Merci de nous laisser un numéro de téléphone ou une adresse e-mail, afin que notre équipe puisse vous joindre.
  memory_on: La mémoire est de nouveau activée.
  copy_requested: Notre équipe vous enverra une copie de vos données (dossier {ticket}).
  looking_into_it: Merci de votre patience. Nous examinons votre demande (dossier {ticket}).

ticket:
  charge: "À débiter : {money}"
  refund: "À rembourser : {money}"
  difference: "Différence : {money}"
  due: "Nouveau total : {money}"
  amount_unknown: à calculer
  fee: "Frais de retour, déjà déduits : {fee}"
  fee_to_take_off: "Frais de retour, à déduire : {fee}"
  faulty: Article défectueux ou non conforme
  reason: "Motif : {reason}"
  title: "Au nom de : {title}"
  tax_number: "Numéro fiscal : {tax_number}"
  email: "E-mail : {email}"
  reference: "Réf. : {reference}"
  asked_again: "Nouvelle demande : {reason}"
  withdrawn: Cette demande a été retirée.
  replaces: Ceci remplace la demande ci-dessus.
  unconfirmed: Le système de la boutique n’a pas confirmé cette modification. Vérifiez avant de la refaire.
  photo: Une photo a été envoyée.
  answer: "Réponse du client : {message}"
  contact: "Coordonnées : {message}"
  unverified_order: "(Commande {order}, non vérifiée)"
  export: Envoyer ses données au client. Elles se téléchargent depuis sa page dans la console.

  not_answered: "Sans réponse : {message}"
  unreadable: "Une partie du message du {at} UTC est illisible. Ouvrez l’original : {message}"
  left_out: |-
    L’objet, la signature, la citation ou les fichiers en disent plus sur : {message}
    {words}
  answers_another: "Réponse au message de quelqu’un d’autre : {message}"
  no_reply_to: "Aucun Reply-To n’indique l’auteur. Répondez depuis la boîte mail : {message}"
  maybe_a_form: 'Rien n’a été envoyé à son Reply-To ({address}). S’il vient de votre formulaire de contact, répondez depuis la boîte mail et demandez à la personne qui gère le serveur de déclarer son expéditeur comme formulaire : {message}'
  undelivered: Une réponse n’a pas été remise. Consultez la boîte d’envoi.
  handed_over: Transmis à l’équipe du canal.
  session_lapsed: L’équipe du canal n’a pas répondu avant la fin de la session. Répondez depuis cette page.
  taken_back: N’est plus entre les mains de l’équipe du canal.
  remembered: "Ce que nous avons retenu :"
  webhook:
    ticket_opened: "Nouveau dossier {ticket} : {note}"
    ticket_updated: "Du nouveau sur le dossier {ticket} : {note}"
    hand_off: "Un client attend un conseiller (dossier {ticket}) : {note}"

attribute:
  reply_style: style de réponse
  contact: moyen de contact
  name: nom
  allergy: allergie
  phone: numéro de téléphone
  email: e-mail
  tax_number: numéro fiscal
  invoice_title: nom de facturation
  birthday: anniversaire
  warranty: garantie
  bought: date d’achat
  arrived: date de réception
  height: stature
  weight: poids
  age: âge
  ring_size: tour de doigt
  trouser_size: taille de pantalon
  shoe_size: pointure
  size: taille de vêtements
  carrier: transporteur
  payment: moyen de paiement
  delivery_time: horaire de livraison
  address: adresse de livraison
  city: lieu de résidence
  skin: type de peau
  diet: régime
  device: modèle de téléphone
  job: métier
  health: santé
  budget: budget
  employer: employeur
  school: école
  pet: animal de compagnie
  colour: couleur
  drink: boisson
  food: alimentation
  material: matière
  scent: parfum
  preference: préférence

person:
  mother_in_law: belle-mère
  father_in_law: beau-père
  mother: mère
  father: père
  parents: parents
  grandmother: grand-mère
  grandfather: grand-père
  wife: épouse
  husband: mari
  partner: partenaire
  girlfriend: petite amie
  boyfriend: petit ami
  son: fils
  daughter: fille
  child: enfant
  elder_child: aîné
  younger_child: cadet
  grandson: petit-fils
  granddaughter: petite-fille
  sister: sœur
  elder_sister: sœur aînée
  younger_sister: sœur cadette
  brother: frère
  elder_brother: frère aîné
  younger_brother: frère cadet
  nephew: neveu
  niece: nièce
  aunt: tante
  uncle: oncle
  cousin: cousin ou cousine
  friend: ami ou amie
  colleague: collègue
  boss: responsable
  roommate: colocataire
  neighbour: voisin
  godchild: filleul ou filleule
  pet: animal de compagnie
  cat: chat
  dog: chien

memory:
  forgotten: "[effacé]"
  fact: "{label} : {value}"
  negated_fact: "{label} : pas {value}"
  warranty_ends: La garantie de l’article {thing} prend fin en {month}
  unclear: Rien n’a été modifié, car nous ne savons pas si « {old} » reste vrai. Reprenez la même formulation, ou supprimez cette information.
  about_the_rules: Cela concerne les règles de la boutique, que la mémoire ne peut pas modifier.

hours:
  source: "Nos horaires"
  title: "Horaires de notre équipe"
  days: "du {first} au {last}"
  open: "{days} : {times}"
  closed: "{days} : fermé"
  closed_on: "Également fermé le {dates}"
  zone: "Fuseau horaire : {zone}."

card:
  order: "[Numéro de commande {details}]"
  product: "[Produit] “{details}”"
  link: "[Lien] “{details}”"
  mini_program: "[Mini-programme] “{details}”"
  location: "[Position] “{details}”"

source:
  staff_answers: Réponses de notre équipe

chat:
  title: Service client
  language: Langue
  guest: Invité
  demo: Démo. Discuter en tant que
  built_in: Réponses types, sans modèle de langage
  assistant: Assistant IA
  welcome: Comment pouvons-nous vous aider ?
  welcome_more: Posez-nous vos questions sur une commande, un colis ou un retour.
  remembers: Nous retenons ce que vous nous dites afin de mieux vous aider la prochaine fois. Touchez le signet ci-dessus pour le consulter ou le désactiver.
  try_order: Où est ma commande ?
  try_policy: Quelles sont vos conditions de retour ?
  try_person: Je souhaite parler à un conseiller
  message: Écrivez un message
  send: Envoyer
  doing_orders: Nous consultons votre commande…
  doing_parcel: Nous localisons votre colis…
  doing_pages: Nous consultons nos pages d’aide…
  doing_products: Nous parcourons nos produits…
  doing_other: Un instant…
  new: Nouvelle conversation
  attach: Ajouter une photo
  photo: Photo
  remove_photo: Retirer la photo
  bad_photo: Vous pouvez envoyer jusqu’à quatre photos JPEG, PNG, HEIC, WebP ou GIF de 10 Mo chacune. Au-delà de 25 mégapixels, merci de les réduire.
  photo_lost: Votre photo ne nous est pas parvenue. Merci de l’ajouter à nouveau.
  link: Obtenir un code de liaison
  link_help: Pour que nous vous reconnaissions aussi sur WeChat, WhatsApp ou par e-mail, envoyez-nous-y un code de liaison.
  link_code: "Ce code est valable une seule fois, pendant dix minutes. Ne le communiquez à personne : il donne accès à vos commandes."
  unlink: Dissocier ({channels})
  unlink_sure: Tout dissocier ? Nous ne vous y reconnaîtrons plus.
  channel_wechat: WeChat
  channel_email: e-mail
  channel_chatwoot: messagerie
  end: Terminer la conversation
  end_sure: Terminer et supprimer cette conversation ? Si un dossier est ouvert, notre équipe en gardera une copie, mais ne pourra plus vous répondre ici.
  not_deleted: Votre conversation a été retirée de cet appareil, mais nous n’avons pas encore pu supprimer notre copie. Nous réessaierons dès que ce site sera ouvert et connecté.
  news: Notre équipe vous a répondu dans une autre conversation.
  open_news: Lire
  unread: Nouvelle réponse
  cancel: Annuler
  go_ahead: Oui, continuer
  delete_sure: Effacer « {memory} » ? C’est définitif.
  allergy_sure: Cela retire une allergie de nos notes, et nous ne vérifierons plus les produits pour cet allergène ({allergens}). Confirmez-vous ?
  unclear: Nous ne savons pas ce que cela change à cette note, et ne l’avons donc pas modifiée. Indiquez seulement ce qui est vrai aujourd’hui, ou annulez et supprimez-la.
  memory_gone: Nous l’avons déjà effacé.
  not_changed: Désolés, la modification n’a pas abouti. Merci de réessayer.
  unreachable: Désolés, notre chat est indisponible pour le moment.
  already_answered: Cette question a déjà reçu une réponse, ou a expiré.
  history: Conversations
  no_history: Aucune conversation pour l’instant.
  memory: Mémoire
  memory_title: Ce que nous avons retenu à votre sujet
  memory_on: Se souvenir de moi d’une conversation à l’autre
  changed_by_staff: Corrigé par notre équipe
  changed_by_customer: Corrigé par vous
  no_memory: Nous n’avons encore rien retenu.
  correct: Corriger
  save: Enregistrer
  delete: Supprimer
  export: Télécharger mes données
  erase: Tout effacer
  erase_sure: Effacer toutes vos conversations et tout ce que nous avons retenu à votre sujet ? C’est définitif. Vos commandes seront conservées.
  close: Fermer
  confirm: Confirmer
  decline: Non, merci
  helpful: Utile
  unhelpful: Pas utile
  source: "Source : {sources}"
  staff: Notre équipe
  with_staff: Un membre de notre équipe vous répondra ici.
  retry: Réessayer
  failed: Désolés, l’envoi n’a pas abouti.
  too_fast: Cela fait beaucoup de messages à la fois. Merci de réessayer dans une minute.
  signed_out: Votre session a expiré. Merci de recharger la page de notre boutique.
  sold_out: Épuisé
  as_of: Au {at}
  status_unpaid: Non payée
  status_paid: Payée
  status_shipped: Expédiée
  status_delivered: Livrée
  status_cancelled: Annulée
  status_refunded: Remboursée
  placed: Commandée le {date}
  exchange: Échange – {swap}
  exchange_requested: Échange demandé
  exchange_registered: Échange enregistré
  return: Retour – {item}
  return_requested: Retour demandé
  return_registered: Retour enregistré
  price_range: "{lowest}–{highest}"
  fact: "{name} : {value}"

widget:
  label: Service client
  news: Nouvelle réponse
  wait: Connexion…
  down: Désolés, notre chat est indisponible pour le moment.
  not_deleted: Votre conversation a été retirée de cet appareil, mais nous n’avons pas encore pu supprimer notre copie. Nous réessaierons dès que ce site sera ouvert et connecté.
  retry: Réessayer
  close: Fermer
