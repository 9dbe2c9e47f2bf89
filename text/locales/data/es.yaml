# Español. A model wrote it. en.yaml explains the messages.

word:
  "true": sí
  "false": "no"
  date_and_time: "{date} ({time})"

answer:
  confirm: sí
  decline: "no"
  confirm_spellings: si
  also_confirm: sí por favor | si por favor | sí gracias | si gracias | confirmar | confirmo | sí confirmo | si confirmo
  also_decline: no gracias | mejor no
  ok: ok | okay | vale | de acuerdo
  memory_off: desactivar la memoria
  forget_everything: olvidar todo

  memory_on: activar la memoria

item:
  with_options: "{name} ({options})"
  option: "{name}: {value}"
  quantity: "{count} × {item}"
  more:
    one: un artículo más
    many: "{count} artículos más"
    other: "{count} artículos más"
  everything: todos los artículos
  swap: "{item}: {changes}"
  changed_option: "{name} {old} → {new}"
  other_item: "{item} → {new}"
  described: "{item} → «{description}»"
  replacement: "{item}: sustitución por uno igual"
  new_price: "{swap} (nuevo precio: {price})"
  new_price_each: "{swap} (nuevo precio: {price} la unidad)"

option:
  size: talla
  colour: color
  material: material
  style: estilo
  weight: peso

money:
  method: su {name}
  gift_card: su tarjeta regalo
  card: su tarjeta
  original_method: su método de pago original
  card_ending: "{method} con terminación {digits}"
  up_to: hasta {amount}
  the_difference: la diferencia de {amount}
  share: "{amount} en {method}"
  share_with_time: "{amount} en {method} ({time})"
  shares: "{first} y {last}"
  refund: Le reembolsaremos {amount} en {method}.
  refund_on_return: En cuanto recibamos su paquete, le reembolsaremos {amount} en {method}.
  split_refund: Le reembolsaremos {shares}.
  split_refund_on_return: En cuanto recibamos su paquete, le reembolsaremos {shares}.
  unknown_refund: Calcularemos el reembolso y se lo abonaremos en {method}.
  unknown_refund_on_return: En cuanto recibamos su paquete, calcularemos el reembolso y se lo abonaremos en {method}.
  refund_in_doubt: Nuestro equipo comprobará si le corresponde algún reembolso y de qué importe.
  fee: "Descontamos del reembolso {fee} de gastos de devolución; el importe indicado ya lo tiene en cuenta."
  fee_to_come_off: "Descontamos del reembolso {fee} de gastos de devolución."
  refund_time: Después debería recibir el dinero {time}.
  charge: Cargaremos {amount} en {method}.
  unknown_charge: Cargaremos el importe del pedido en {method}.
  unknown_difference: Nuestro equipo calculará la posible diferencia de precio.
  unknown_difference_by: Nuestro equipo calculará la posible diferencia de precio y la ajustará en {method}.
  no_difference: El precio es el mismo.
  new_total: El total de su pedido pasará a ser de {amount}.
  unknown_total: Nuestro equipo calculará el nuevo total.

action:
  how_to_confirm: Responda «{confirm}» para confirmar o «{decline}» para dejarlo todo como está.
  asked_again: Todavía no hemos cambiado nada.
  order_with_items: "{order} ({items})"
  needs_approval: Primero tienen que aprobarlo, y le avisaremos de lo que decidan.
  reason: Anotaremos como motivo «{reason}».
  faulty: Anotaremos que el artículo es defectuoso o no es el que pidió.
  besides: "Esto se suma a lo que ya nos está devolviendo: {items}."
  rules_out_kinds: Tenga en cuenta que después ya no podremos tramitar {kinds} en este pedido.
  requested: Hemos solicitado a nuestro equipo {name} (caso {ticket}). Le avisaremos en cuanto haya una decisión.
  granted: "Buenas noticias: nuestro equipo ha aprobado {name} (caso {ticket})."
  denied: Lo sentimos, nuestro equipo no ha podido aprobar {name} (caso {ticket}), así que todo sigue igual.
  taken_back: Como nos pidió, no hemos tramitado {name} (caso {ticket}), así que todo sigue igual.
  refused: Lo sentimos, no hemos podido tramitar {name}.
  offer_a_person: Si lo desea, nuestro equipo puede revisarlo.
  unknown: >-
    Nuestro sistema no ha respondido a tiempo, así que aún no sabemos si se ha tramitado {name}. Lo comprobaremos y, si no
    es así, se lo pasaremos a nuestro equipo. Vuelva a preguntarnos dentro de unos minutos, por favor.
  expired: Ha pasado más de una hora desde que se lo preguntamos, así que no hemos cambiado nada. Si aún lo desea, solo tiene que decírnoslo de nuevo.
  declined: De acuerdo, lo dejamos todo como está.
  left_out: No hemos tramitado {name}.

  refusal:
    rule_for_item: "{item}: {rule}"
    window_closed: El plazo de devolución ha terminado.
    window_of_days_closed:
      one: El plazo de devolución de un día ha terminado.
      many: El plazo de devolución de {count} días ha terminado.
      other: El plazo de devolución de {count} días ha terminado.
    not_delivered: El pedido aún no se ha entregado.
    unpaid: El pedido aún no está pagado.
    sold_out: El artículo que pide está agotado.
    item_sold_out: El artículo {item} está agotado.
    few_left: "Apenas nos quedan existencias de {item}: solo {count}."
    low_balance: El saldo no es suficiente.
    balance_short: En {method} hay {balance} y se necesitan {needed}.
    changed: Los artículos o el importe han cambiado desde que se lo preguntamos. Díganos de nuevo qué desea, por favor.
    one_at_a_time: Antes hay que resolver otro cambio en este pedido. Vuelva a pedírnoslo después, por favor.
    withdrawn: Ya no ofrecemos ese servicio.
    same_address: El pedido ya va a esa dirección.
    same_variant: Esa es la versión que pidió.
    same_method: El pedido ya se pagó con ese método.
    already_shipped: El pedido ya se ha enviado.
    already_delivered: El pedido nos consta como entregado.
    already_closed: El pedido ya se ha cancelado o reembolsado.
    already_refunded: Todo lo que pagó por el pedido ya se ha reembolsado o se reembolsará en breve.
    gift_card_only: El pedido se pagó con tarjeta regalo, así que solo podemos reembolsarlo en una tarjeta regalo.
    already_requested: Ya tenemos esa solicitud.
    already_on_ticket: Ya tenemos esa solicitud (caso {ticket}).
    was_exchanged: Ese artículo ya se cambió, y solo nuestro equipo puede aceptar la devolución del que lo sustituyó.
    outcome_unknown: Todavía estamos comprobando un cambio anterior en este pedido.
    not_found: El pedido ya no figura en su cuenta.
    unreachable: Nuestro sistema de pedidos no ha respondido.
    by_staff: Nuestro equipo no ha podido aprobarlo.
    by_shop: Nuestro sistema de pedidos no ha aceptado el cambio.

  cancel:
    question: Podemos cancelar el pedido {order}.
    request: Podemos pedir a nuestro equipo que cancele el pedido {order}.
    not_charged: No se le ha cobrado nada.
    final: La cancelación no se puede deshacer.
    done: El pedido {order} está cancelado y no se enviará.
    name: la cancelación del pedido {order}
    noun: una cancelación
    for_staff: Cancelar el pedido {order}

  address:
    question: Podemos enviar el pedido {order} a «{address}».
    request: Podemos pedir a nuestro equipo que envíe el pedido {order} a «{address}».
    company: El nombre de la empresa seguirá siendo «{company}».
    done: El pedido {order} se enviará a «{address}».
    name: el cambio de dirección del pedido {order}
    noun: un cambio de dirección
    for_staff: "Cambiar la dirección del pedido {order} a: {address}"

  default_address:
    question: Podemos cambiar su dirección habitual a «{address}». Esto no afecta a los pedidos que ya ha hecho.
    request: Podemos pedir a nuestro equipo que cambie su dirección habitual a «{address}». Esto no afecta a los pedidos que ya ha hecho.
    done: Su dirección habitual es ahora «{address}», y la usaremos en su próximo pedido.
    name: el cambio de su dirección habitual
    for_staff: "Cambiar la dirección habitual a: {address}"
    refusal:
      same_address: Esa ya es su dirección habitual.

  return:
    question: "Podemos tramitar esta devolución del pedido {order}: {items}."
    request: "Podemos solicitar a nuestro equipo esta devolución del pedido {order}: {items}."
    done: "Hemos registrado su devolución del pedido {order}: {items}."
    next: Nos pondremos en contacto con usted para indicarle cómo hacer el envío.
    name: la devolución del pedido {order}
    noun: una devolución
    for_staff: Devolución del pedido {order}

  exchange:
    question: "Podemos tramitar este cambio del pedido {order}:"
    request: "Podemos solicitar a nuestro equipo este cambio del pedido {order}:"
    done: "Hemos registrado su cambio del pedido {order}:"
    next: Nos pondremos en contacto con usted para indicarle cómo devolvernos el artículo.
    name: el cambio del pedido {order}
    noun: un cambio
    for_staff: Cambio del pedido {order}

  items:
    question: "Podemos modificar así el pedido {order} antes de enviarlo:"
    request: "Podemos pedir a nuestro equipo que modifique así el pedido {order} antes de enviarlo:"
    done: "Hemos modificado el pedido {order} y lo enviaremos así:"
    name: la modificación de los artículos del pedido {order}
    noun: una modificación de los artículos
    for_staff: Modificar los artículos del pedido {order} antes del envío

  payment:
    question: Podemos cambiar el método de pago del pedido {order}.
    request: Podemos pedir a nuestro equipo que cambie el método de pago del pedido {order}.
    done: Hemos cambiado el método de pago del pedido {order}.
    name: el cambio de método de pago del pedido {order}
    noun: un cambio de método de pago
    for_staff: Cambiar el método de pago del pedido {order}

  invoice:
    question: Podemos emitir una factura del pedido {order} a nombre de «{title}» y enviarla a {email}.
    request: Podemos pedir a nuestro equipo que emita una factura del pedido {order} a nombre de «{title}» y la envíe a {email}.
    tax_number: Llevará el número de identificación fiscal {tax_number}.
    done: Hemos recibido su solicitud de factura del pedido {order}.
    next: La enviaremos a {email}.
    requested: Hemos pedido a nuestro equipo la factura del pedido {order} (caso {ticket}). Se enviará a {email} en cuanto esté lista.
    name: la factura del pedido {order}
    noun: una factura
    for_staff: Factura del pedido {order}

  urge:
    question: Podemos pedir a nuestro equipo que agilice el pedido {order}.
    done: Hemos solicitado que se agilice el pedido {order}, aunque no podemos garantizarle una fecha.
    requested: Hemos solicitado a nuestro equipo que agilice el pedido {order} (caso {ticket}), aunque no podemos garantizarle una fecha.
    granted: Nuestro equipo ya ha dado prioridad al pedido {order} (caso {ticket}).
    name: la solicitud de agilizar el pedido {order}
    for_staff: Agilizar el pedido {order}

  forget:
    question: Podemos borrar todo lo que recordamos sobre usted, junto con nuestras conversaciones. No se puede deshacer. Sus pedidos y sus casos se conservarán.
    done: Hemos borrado todo lo que recordábamos sobre usted, junto con nuestras conversaciones.
    name: el borrado de lo que recordamos sobre usted

  forget_memories:
    question: "Podemos borrar definitivamente esto de nuestras notas, junto con los mensajes que lo mencionen:"
    done: Ya lo hemos borrado.
    name: el borrado de ese dato
    refusal:
      changed: Ese dato ha cambiado desde que se lo preguntamos. Díganos de nuevo qué debemos borrar, por favor.

  memory_off:
    question: Podemos desactivar la memoria. Así no guardaremos nada nuevo sobre usted ni usaremos lo anterior.
    done: La memoria está desactivada. Si también quiere que borremos lo que ya tenemos, escriba «{forget_everything}».
    name: la desactivación de la memoria

  request:
    name: su solicitud «{title}»
    name_with_order: su solicitud «{title}» del pedido {order}
    question: Podemos pasar {name} a nuestro equipo.
    requested: Hemos pasado {name} a nuestro equipo (caso {ticket}) y le avisaremos de lo que decida.
    done: Hemos tramitado {name}.
    field: "{label}: {value}"

  host:
    name: este cambio
    name_with_order: este cambio en el pedido {order}
    needs_approval: Primero tiene que aprobarlo nuestro equipo, y le avisaremos de lo que decida.

notice:
  nothing_pending: No hay nada pendiente de su confirmación.
  as_of: Nuestra información sobre su pedido es del {at}, así que puede haber cambiado desde entonces.
  remembers: Por cierto, guardamos lo que nos cuenta para ayudarle mejor la próxima vez. Si prefiere que no lo hagamos, escriba «{memory_off}».
  remembers_at_start: Hola de nuevo. Recordamos lo que nos cuenta para ayudarle mejor. Si prefiere que no lo hagamos, escriba «{memory_off}».
  forgotten: "Hemos borrado esto de nuestras notas:"

  handed_off:
    one: Hemos pasado su consulta a nuestro equipo (caso {ticket}), que le responderá aquí. Si nadie está disponible en un minuto, el asistente volverá a atenderle.
    many: Hemos pasado su consulta a nuestro equipo (caso {ticket}), que le responderá aquí. Si nadie está disponible en {count} minutos, el asistente volverá a atenderle.
    other: Hemos pasado su consulta a nuestro equipo (caso {ticket}), que le responderá aquí. Si nadie está disponible en {count} minutos, el asistente volverá a atenderle.
  transferred: Hemos pasado su consulta a nuestro equipo (caso {ticket}), que le responderá aquí.
  passed_on: Hemos pasado su consulta a la persona responsable (caso {ticket}), que se pondrá en contacto con usted.
  staff_are_away: >-
    Nuestro equipo no está disponible ahora y volverá {back}. Le hemos dejado su mensaje (caso {ticket}) y le responderá aquí.
    También puede dejarnos un teléfono o un correo electrónico. Mientras tanto, el asistente puede seguir ayudándole.
  back_today: hoy a las {time}
  back_tomorrow: mañana a las {time}
  back_on: el {day} a las {time}
  just_missed: >-
    Sentimos que nadie de nuestro equipo haya podido responder a tiempo. Si nos deja un teléfono o un correo electrónico, lo añadiremos
    al caso {ticket} para ponernos en contacto con usted. Mientras tanto, el asistente puede seguir ayudándole.
  contact_taken: Gracias. Hemos añadido sus datos de contacto al caso {ticket} para que nuestro equipo pueda responderle.
  answers_staff: Gracias. Hemos pasado su respuesta a nuestro equipo (caso {ticket}). Si se refería a otra cosa, díganoslo.
  asks_too: Nuestro equipo también ha recibido su mensaje (caso {ticket}).
  given_back: Nuestro equipo ha salido de la conversación y el asistente vuelve a atenderle. El caso {ticket} sigue abierto.
  closed: Hemos cerrado el caso {ticket}. Si queda algo sin resolver, díganoslo.
  reopened: Hemos reabierto el caso {ticket} y hemos pasado su mensaje a nuestro equipo. Si se refería a otra cosa, díganoslo.
  photo: Gracias por la foto. Nuestro equipo la revisará (caso {ticket}).

  unconfirmed: Hay un detalle que no podemos confirmar.
  shall_we_pass_on: ¿Quiere que se lo pasemos a nuestro equipo?
  ask_for_a_person: Puede pedir hablar con una persona en cualquier momento.

  unsuitable_allergy: "Atención: no le recomendamos {product} por la alergia que nos indicó ({need})."
  unsuitable_diet: "Atención: la composición de {product} podría no encajar con la dieta que nos indicó ({need})."
  unsuitable_avoided: "Atención: lo que quiere evitar ({need}) puede estar presente en {product}."
  some_versions: algunas versiones de {product}
  whose_need: "{person}: {need}"

  linked: Este chat ya está vinculado a su cuenta, así que podemos ver sus pedidos y lo que nos ha contado. Puede desvincularlo en el chat de nuestra web.
  not_linked: Ese código es incorrecto, ya se ha usado o ha caducado. Inicie sesión y obtenga uno nuevo en el chat de nuestra web.
  not_read: Lo sentimos, no podemos abrir lo que nos ha enviado. Escríbanoslo o envíe una foto JPEG o PNG de hasta 10 MB.
  passed_on_unread: Su correo contiene algo que no podemos abrir automáticamente, así que se lo hemos pasado a nuestro equipo (caso {ticket}).
  passed_on_answer: Ha respondido a un mensaje de nuestro equipo, así que le hemos pasado su respuesta (caso {ticket}).
  no_condition: |-
    Su correo también dice:
    «{words}»
    Eso no forma parte de este cambio ni es una condición. Si confirma, haremos el cambio tal como lo describimos, aunque su correo vuelva a incluirlo.
  passed_on_left_out: "{no_condition} Hemos pasado esa parte a nuestro equipo (caso {ticket})."

  cannot_help: Lo sentimos, ahora mismo no podemos ayudarle con esto por aquí.
  leave_contact: Déjenos un teléfono o un correo electrónico para que nuestro equipo pueda ponerse en contacto con usted.
  memory_on: La memoria vuelve a estar activada.
  copy_requested: Nuestro equipo le enviará una copia de sus datos (caso {ticket}).
  looking_into_it: Gracias por su paciencia. Lo estamos revisando (caso {ticket}).

ticket:
  charge: "Cargo: {money}"
  refund: "Reembolso: {money}"
  difference: "Diferencia: {money}"
  due: "Nuevo total: {money}"
  amount_unknown: por calcular
  fee: "Gastos de devolución, ya descontados: {fee}"
  fee_to_take_off: "Gastos de devolución, por descontar: {fee}"
  faulty: Artículo defectuoso o equivocado
  reason: "Motivo: {reason}"
  title: "A nombre de: {title}"
  tax_number: "Identificación fiscal: {tax_number}"
  email: "Correo: {email}"
  reference: "Ref.: {reference}"
  asked_again: "Lo ha vuelto a pedir: {reason}"
  withdrawn: Ha retirado esta solicitud.
  replaces: Esto sustituye a la solicitud anterior.
  unconfirmed: El sistema de la tienda no confirmó este cambio. Compruébelo antes de repetirlo.
  photo: Ha enviado una foto.
  answer: "Su respuesta: {message}"
  contact: "Contacto: {message}"
  unverified_order: "(Pedido {order}, sin verificar)"
  export: Enviar al cliente sus datos, que se descargan desde su página en la consola.

  not_answered: "Sin responder: {message}"
  unreadable: "No se pudo leer parte del mensaje del {at} UTC. Abra el original: {message}"
  left_out: |-
    Hay más en el asunto, la firma, la cita o los archivos de: {message}
    {words}
  answers_another: "Respuesta al mensaje de otra persona: {message}"
  no_reply_to: "Ningún Reply-To indica quién lo escribió. Responda desde el buzón: {message}"
  maybe_a_form: 'No se envió nada a su Reply-To ({address}). Si procede de su formulario de contacto, responda desde el buzón y pida a quien administra el servidor que registre el remitente como formulario: {message}'
  undelivered: Una respuesta no ha llegado. Consulte la bandeja de salida.
  handed_over: Transferido al equipo del canal.
  session_lapsed: El equipo del canal no respondió antes de que caducara la sesión. Responda desde aquí.
  taken_back: Ya no lo tiene el equipo del canal.
  remembered: "Lo que recordamos:"
  webhook:
    ticket_opened: "Nuevo caso {ticket}: {note}"
    ticket_updated: "Novedades en el caso {ticket}: {note}"
    hand_off: "Un cliente espera a una persona (caso {ticket}): {note}"

attribute:
  reply_style: estilo de respuesta
  contact: forma de contacto
  name: nombre
  allergy: alergia
  phone: teléfono
  email: correo electrónico
  tax_number: identificación fiscal
  invoice_title: nombre de facturación
  birthday: cumpleaños
  warranty: garantía
  bought: fecha de compra
  arrived: fecha de llegada
  height: estatura
  weight: peso
  age: edad
  ring_size: talla de anillo
  trouser_size: talla de pantalón
  shoe_size: talla de calzado
  size: talla de ropa
  carrier: transportista
  payment: método de pago
  delivery_time: horario de entrega
  address: dirección de entrega
  city: lugar de residencia
  skin: tipo de piel
  diet: dieta
  device: modelo de móvil
  job: profesión
  health: salud
  budget: presupuesto
  employer: empresa
  school: centro de estudios
  pet: mascota
  colour: color
  drink: bebida
  food: comida
  material: material
  scent: aroma
  preference: preferencia

person:
  mother_in_law: suegra
  father_in_law: suegro
  mother: madre
  father: padre
  parents: padres
  grandmother: abuela
  grandfather: abuelo
  wife: esposa
  husband: marido
  partner: pareja
  girlfriend: novia
  boyfriend: novio
  son: hijo
  daughter: hija
  child: hijo o hija
  elder_child: hijo o hija mayor
  younger_child: hijo o hija menor
  grandson: nieto
  granddaughter: nieta
  sister: hermana
  elder_sister: hermana mayor
  younger_sister: hermana menor
  brother: hermano
  elder_brother: hermano mayor
  younger_brother: hermano menor
  nephew: sobrino
  niece: sobrina
  aunt: tía
  uncle: tío
  cousin: primo o prima
  friend: amigo o amiga
  colleague: colega
  boss: jefe o jefa
  roommate: compañero de piso
  neighbour: vecino
  godchild: ahijado o ahijada
  pet: mascota
  cat: gato
  dog: perro

memory:
  forgotten: "[borrado]"
  fact: "{label}: {value}"
  negated_fact: "{label}: no {value}"
  warranty_ends: La garantía de {thing} termina en {month}
  unclear: No hemos cambiado nada, porque no queda claro si «{old}» sigue siendo válido. Redáctelo de la misma forma o bórrelo.
  about_the_rules: Eso afecta a las normas de la tienda, que la memoria no puede cambiar.

hours:
  source: "Nuestro horario"
  title: "Horario de nuestro equipo"
  days: "de {first} a {last}"
  open: "{days}: {times}"
  closed: "{days}: cerrado"
  closed_on: "También cerramos el {dates}"
  zone: "Zona horaria: {zone}."

card:
  order: "[Número de pedido {details}]"
  product: "[Producto] “{details}”"
  link: "[Enlace] “{details}”"
  mini_program: "[Miniprograma] “{details}”"
  location: "[Ubicación] “{details}”"

source:
  staff_answers: Respuestas de nuestro equipo

chat:
  title: Atención al cliente
  language: Idioma
  guest: Invitado
  demo: Tienda de prueba. Chatear como
  built_in: Plantillas, sin modelo de lenguaje
  assistant: Asistente de IA
  welcome: ¿En qué podemos ayudarle?
  welcome_more: Pregúntenos por un pedido, un paquete o una devolución.
  remembers: Recordamos lo que nos cuenta para ayudarle mejor la próxima vez. Toque el marcador de arriba para verlo o desactivarlo.
  try_order: ¿Dónde está mi pedido?
  try_policy: ¿Cómo funcionan las devoluciones?
  try_person: Quiero hablar con una persona
  message: Escriba un mensaje
  send: Enviar
  doing_orders: Estamos consultando su pedido…
  doing_parcel: Estamos localizando su paquete…
  doing_pages: Estamos consultando nuestra ayuda…
  doing_products: Estamos buscando entre nuestros productos…
  doing_other: Un momento…
  new: Nueva conversación
  attach: Añadir una foto
  photo: Foto
  remove_photo: Quitar la foto
  bad_photo: Puede enviar hasta cuatro fotos JPEG, PNG, HEIC, WebP o GIF de 10 MB cada una. Si alguna supera los 25 megapíxeles, redúzcala.
  photo_lost: Su foto no nos ha llegado. Añádala de nuevo, por favor.
  link: Obtener un código de vinculación
  link_help: Para que también le reconozcamos en WeChat, WhatsApp o por correo, envíenos allí un código de vinculación.
  link_code: El código sirve una sola vez, durante diez minutos. No lo comparta, porque da acceso a sus pedidos.
  unlink: Desvincular ({channels})
  unlink_sure: ¿Desvincularlos todos? Ya no le reconoceremos allí.
  channel_wechat: WeChat
  channel_email: correo
  channel_chatwoot: aplicación de chat
  end: Terminar la conversación
  end_sure: ¿Terminar y borrar esta conversación? Si tiene un caso abierto, nuestro equipo guardará una copia, pero ya no podrá responderle aquí.
  not_deleted: Su conversación ya no está en este dispositivo, pero aún no hemos podido borrar nuestra copia. Lo intentaremos de nuevo cuando este sitio esté abierto y con conexión.
  news: Nuestro equipo le ha respondido en otra conversación.
  open_news: Leer
  unread: Nueva respuesta
  cancel: Cancelar
  go_ahead: Sí, continuar
  delete_sure: ¿Borramos «{memory}»? No se puede deshacer.
  allergy_sure: Esto quita una alergia de nuestras notas, y dejaremos de comprobar si los productos contienen {allergens}. ¿Lo confirma?
  unclear: No sabemos con certeza qué cambia eso en esta nota, así que no la hemos modificado. Escriba solo lo que es cierto ahora, o cancele y bórrela.
  memory_gone: Eso ya lo hemos borrado.
  not_changed: Lo sentimos, no hemos podido hacer el cambio. Inténtelo de nuevo.
  unreachable: Lo sentimos, nuestro chat no está disponible ahora mismo.
  already_answered: Esa pregunta ya se ha respondido o ha caducado.
  history: Conversaciones
  no_history: Aún no hay conversaciones.
  memory: Memoria
  memory_title: Lo que recordamos sobre usted
  memory_on: Recordarme entre conversaciones
  changed_by_staff: Corregido por nuestro equipo
  changed_by_customer: Corregido por usted
  no_memory: Aún no hemos anotado nada.
  correct: Corregir
  save: Guardar
  delete: Borrar
  export: Descargar mis datos
  erase: Borrar todo
  erase_sure: ¿Borramos todas sus conversaciones y todo lo que recordamos sobre usted? No se puede deshacer. Sus pedidos se conservarán.
  close: Cerrar
  confirm: Confirmar
  decline: No, gracias
  helpful: Útil
  unhelpful: No es útil
  source: "Fuente: {sources}"
  staff: Nuestro equipo
  with_staff: Alguien de nuestro equipo le responderá aquí.
  retry: Reintentar
  failed: Lo sentimos, no se ha podido enviar.
  too_fast: Son demasiados mensajes a la vez. Inténtelo de nuevo dentro de un minuto.
  signed_out: Su sesión ha caducado. Vuelva a cargar la página de nuestra tienda.
  sold_out: Agotado
  as_of: A fecha de {at}
  status_unpaid: Sin pagar
  status_paid: Pagado
  status_shipped: Enviado
  status_delivered: Entregado
  status_cancelled: Cancelado
  status_refunded: Reembolsado
  placed: Pedido el {date}
  exchange: Cambio – {swap}
  exchange_requested: Cambio solicitado
  exchange_registered: Cambio registrado
  return: Devolución – {item}
  return_requested: Devolución solicitada
  return_registered: Devolución registrada
  price_range: "{lowest}–{highest}"
  fact: "{name}: {value}"

widget:
  label: Atención al cliente
  news: Nueva respuesta
  wait: Conectando…
  down: Lo sentimos, nuestro chat no está disponible ahora mismo.
  not_deleted: Su conversación ya no está en este dispositivo, pero aún no hemos podido borrar nuestra copia. Lo intentaremos de nuevo cuando este sitio esté abierto y con conexión.
  retry: Reintentar
  close: Cerrar
