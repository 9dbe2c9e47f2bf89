error:
  at: '{place}: {cause}'

  place:
    sheet: '{file}, sheet {title}'
    row: '{table}, row {number}'
    line: '{file}, line {number}'
    order: '{file}, order {number}'
    row_alone: row {number}
    order_alone: order {number}
    with_path: '{line} ({path})'

  option:
    wrong_form: '{option} takes {form}, not {given}.'
    currency: --currency takes a code such as USD, not {given}.
    no_such_choice: '{option} cannot be {given}. Use one of {choices}.'
    encoding: --encoding cannot be {given}. Use one such as gb18030, big5 or cp1252.
    no_such_field: --map knows no field {field}. Use one of {choices}.

  encoding:
    wrong: the text is not {encoding}. Check --encoding.
    unknown: the text is damaged, or in an unknown encoding. Save it as UTF-8, or use --encoding.
    cut_off: the file is cut off inside a character. Export it again.
    guessed: '{file}: read as {guess}. If that is wrong, use --encoding.'
    one_of_two: '{file}: read as {guess}. It could also be {other}. If that is wrong, use --encoding.'
    with_sample: '{encoding}, which gives {word}'

  file:
    not_a_file: '{file} is not a file.'
    empty: '{file} is empty.'
    too_large: '{file} is larger than {most}. Split it.'
    unreadable: '{file} cannot be read: {cause}.'
    too_large_unpacked: '{file} unpacks to more than {most}. Split it.'
    binary: '{file} is neither text nor a workbook.'
    damaged: '{file} is damaged or cut off ({cause}). Save it again.'
    markup: '{file} is a web page or XML. Open it in Excel and save it as xlsx.'
    no_delimiter: '{file}: its sep= line names no usable delimiter.'
    cut_off: '{place}: the file is cut off, after {found} of {expected} cells. Export it again.'
    open_quote: '{place}: a quote is never closed, so the file is cut off or damaged. Export it again.'
    none: Name at least one file to import.

  workbook:
    unreadable: '{file} cannot be read as a workbook ({cause}). Unpack it if it is a zip, or save it again as xlsx with no password.'
    vast_comment: '{file} has a comment on a vast range of cells. Delete it.'
    stray_cell: '{file} is damaged, or has a cell far from the rest. Delete what lies outside the table, or copy the table into a new xlsx workbook.'
    sparse: '{file} is nearly all blank, but reaches as far as cell {cell}. Delete what lies outside the table, or copy the table into a new xlsx workbook.'
    long_merge: Sheet {sheet} has a long text merged over {rows} rows. Split it.

  skipped:
    hidden_sheet: the hidden sheet {sheet}
    file_is_large: the file is large
    formats: its formats ({reason}), so hidden rows and struck-out text are read like any other
    struck_cells: struck-out text in sheet {sheet}, {cells}
    hidden_rows: 'hidden rows of sheet {sheet}: {rows}'
    hidden_columns: 'hidden columns of sheet {sheet}: {columns}'
    and_more: '{listed} and {more} more'
    blank_pages: p. {pages}, with no text. If that is a scan, run OCR first
    struck_text: struck-out text
    hidden_text: hidden text
    unknown_signs: some signs on p. {page}, whose font does not say what they are
    boilerplate: menus, banners and footers
    comments: comments
    draft: all of it, since it is marked as a draft
    unpublished_row: row {row}, which is not published
    empty_sheet: the sheet {sheet}, which has no rows under its header
    unused_sheet: the sheet {sheet}, whose name says that it is not in use
    above_header: row {rows} of {sheet}, above the header
    unheaded_cells: the cells of {sheet} that have no header
    columns: the columns {columns}
    no_product: row {row} ({text}), which is no product
    json_keys: its {keys}
    orphan_variation: row {row}, a variation of {parent}, which is not in the file
    private_columns: the columns {columns}, which customers should not see

  note:
    more: There are more notes like these, which are not shown.
    date_assumed: the date {cell} was read as {day}; see --dates.
    no_order_header: '{sheet}: left out, since it has no header of orders.'
    sign_assumed: amounts in {sign} were taken to be {currency}; see REGULARS_CURRENCY and --currency.
    currency_assumed: amounts with no currency were taken to be {currency}; see REGULARS_CURRENCY and --currency.
    several_phones: 'Customer ids with several phones, which may be several people: {ids}, such as {example}.'
    undone: 'Orders that staff marked done, but this file has otherwise: {orders}.'
    older_file: 'it looks older than what is known, which was kept ({total} in all): {orders}. If the file is right, import it with `regulars orders import --overwrite`.'
    status_assumed: the status {cell} was read as {status}; see --status.
    repeated_rows: 'rows left out as repeats: {rows}.'
    other_rows: 'rows left out as not orders: {rows}.'
    unreadable_detail: '{field} was left out where it could not be read'
    with_example: '{problem} ({total} in all), as in {row}: {cause}'
    refund_or_sum: it could be {once} or {sum}. Write each refund once, as a sum.
    repeated_refund: a refund on all an order's rows was counted once
    excess_payments: payments over the total were left out
    excess_refunds: refunds over the total were left out
    excess: '{amount} of {total}.'
    unruled_table: A table has no ruled lines, so its columns are guessed. Word or HTML is surer.
    column_shown: Customers are shown the column {column}. To hide it, head it Internal or 内部.
    column_as_text: '{column} is not read as a price, stock or status, but shown as text.'
    stock_column: '{column} is taken to be the stock.'
    unknown_stock: The stock {cell} is taken as unknown.
    for_sale: The status {cell} is taken to mean for sale.

  cell:
    keep_as_text: Export the file again, and do not save it from Excel unless that column is text.
    name:
      order_number: order number
      tracking_number: tracking number
      customer_id: customer id
      id: id
    scientific: 'the {name} {cell} is in scientific notation: it was stored as a number, and its digits are lost. {advice}'
    not_an_id: '{cell} cannot be the {name}.'
    not_a_quantity: the quantity {cell} is not a whole number.
    not_an_amount: '{cell} is not an amount that an order can have.'
    ambiguous_amount: 'the amount {cell} is ambiguous: it could be {low} or {high}. Say which with --decimal point or --decimal comma.'
    not_a_date: '{cell} is not a date. Write it as 2026-10-31 14:05, or leave it blank.'
    ambiguous_date: the date {cell} is ambiguous. Say which with {choices}.
    not_a_price: '{cell} is not a price.'

  orders:
    unequal_lists: there are {items} items but {quantities} quantities.
    no_item_name: an item has no name.
    no_such_column: '{files}: there is no column {header}, which --map {field} names.'
    json_too_deep: '{file} is nested more than {most} levels deep.'
    not_an_object: it is not a JSON object.
    none: '{file} has no orders.'
    json_cut_off: the JSON is cut off.
    json_broken: the JSON is broken or cut off ({cause}).
    no_status: order {order} has no status, and no such order has been imported. Import its order file too, or use --map status=COLUMN or --default-status.
    of_another_customer: order {order} was imported for another customer, from a {platform} file. Give one shop's order numbers a prefix, or correct the customer.
    unknown_status: the status {cell} is unknown. Say what it means with --status {example} ({choices}).
    no_header: '{file}: no header has an order number and something about the order (found {found}). Name the columns, as in --map id=COLUMN --map status=COLUMN.'
    no_columns: nothing
    only_header: '{file} has a header but no orders.'
    too_many_cells: '{place}: it has {found} cells and the header has {expected}. Put quotes around a value that contains {delimiter}.'
    rounded_number: '{place}: the order number {order} has lost its last digits, as the others have. {advice}'
    no_number: the order number is missing.
    other_status: order {order} has another status in {first_row}. Keep one.
    other_customer: order {order} has another customer in {first_row}. Keep one.
    other_total: order {order} has another total in {first_row}. Keep one.

  document:
    no_text: The file has no text. Add one that has.
    old_word: Word's old .doc format cannot be read. Save it as .docx.
    unknown_kind: This kind of file cannot be read. Save it as one of {kinds}.
    unopened: The file cannot be opened ({cause}). Check the path.
    empty: The file is empty. Add one that has text.
    damaged: The file is damaged, or is not really {kind} ({cause}). Export it again.
    encrypted_pdf: The PDF is encrypted. Save a copy without its password.
    scanned_pdf: The PDF has no text, so it is probably scanned. Run OCR on it first.
    unknown_fonts: The fonts of p. {page} do not say which letters they draw. Export the PDF again, or run OCR on it.
    encrypted_word: The file is encrypted, or a renamed .doc. Save it as a plain .docx.
    not_text: The file is not text in a known encoding. Save it as UTF-8.
    too_deep: Its blocks nest more than {most} deep. Close the tags that are left open.

  personal_data:
    this_file: The file
    a_table: A table
    table_under: The table under {heading}
    orders: an order export
    people: a list of people or their orders
    platform_orders: an order export from {platform}
    has_people: '{name} looks like {kind}, and any visitor could be told what is in it. If these are the shop''s own contacts, head them Branch or Department (门店, 部门).'
    has_orders: '{name} looks like {kind}, and any visitor could be told what is in it. Give orders to `regulars orders import`.'
    it: It

  knowledge:
    no_question: '{place} has no question.'
    no_answer: '{place} has no answer.'
    same_name: Two files are named {file}. Rename one, or add their folder.
    empty_folder: '{folder} holds no file of a kind that can be added.'
    only_header: '{file} has no rows under its header.'
    answer_runs_on: '{place}: the answer seems to run on into the next column. Put it in double quotes, or end it with a full stop.'
    too_many_cells: '{place} has more cells than the header. Put a cell that holds {delimiter} in double quotes, or give the column a header.'
    no_such_source: There is no source {name}. `regulars knowledge list` names them.

  products:
    no_name: '{place} has no product name.'
    sale_dates: '{place}: write each date of the sale as 2026-10-31.'
    shopify_inventory: '{file} looks like Shopify''s inventory export, which has no prices. Export the products instead.'
    too_many_in_row: '{place} ({product}) lists {variants} variants, and a row may have {most}. List fewer options, or split the row.'
    too_many_in_table: '{place}: the lists so far make over {most} variants. Split the file.'
    invalid_json: '{file} is not valid JSON ({cause}).'
    other_json: '{file}: of JSON files, only the products of tau2''s db.json are read. Export products as CSV, and give orders to `regulars orders import`.'
    woocommerce_headers: '{file} looks like WooCommerce''s export, with headers that are not known. Set your WordPress profile''s language to English, and export it again.'

  warning:
    live_catalog: These products are kept, but customers are shown the live catalogue.
    mixed_currencies: '{file}: {product} has prices in {currencies}. Use one currency.'
    prices_with_sign: prices in {sign}
    bare_prices: prices with no currency
    no_shop_currency: '{file}: {prices} could be in any of several currencies, so staff will work out price differences. Set REGULARS_CURRENCY, or add a Currency column with a code such as USD.'
    unknown_currency: '{file}: {prices} could be in any of several currencies, so staff will work out price differences. Add a Currency column with a code such as USD.'
    currency_assumed: '{file}: {prices} are taken to be in {currency}.'
    other_return_period: '{file} says "{sentence}", but returns are accepted for {days} days. Set REGULARS_RETURN_DAYS={stated}, or change the page.'

  photo:
    not_a_photo: A photo must be a whole JPEG, PNG, WebP or GIF file.
    too_costly: This photo takes too much memory or time to read. Send a smaller copy.
    too_large: A photo may have {most} MB, and this has more.
    unreadable: This photo could not be read. Send another copy.
    progressive_jpeg: progressive JPEG
    too_many_pixels: A {kind} photo may have {most} megapixels, and this is {width} by {height} pixels. Send a smaller copy.
    too_long: A photo may have {most} pixels on a side, and this is {width} by {height} pixels. Send a smaller copy.
    gone: There is no such photo.

  faq:
    incomplete: Give both a question and its answer.
    too_long: A question may have {question} characters, and an answer {answer}.
    personal: 'Take out {detail}: every visitor may be told this.'

  console:
    no_such_member: Nobody is called {name}. `regulars staff list` names them.
    rules_changed: Somebody has changed the rules meanwhile. Save again to replace theirs.
    no_such_page: There is no such page.
    no_such_customer: No customer has that id.
    nobody_to_erase: 'Nothing was erased: no customer has that id.'
    wrong_id_typed: 'Nothing was erased: the id that you typed is not this customer''s.'
    stale_form: That form is not this console's. Reload the page.
    owners_only: Only an owner can do that.
    no_such_thread: There is no thread {id}.

  request:
    unavailable: The shop's assistant is unavailable. Try again shortly.
    unstorable_id: An id holds a character that cannot be stored.
    no_such_conversation: There is no such conversation.
    too_many: Too many requests. Wait a little, and try again.
    too_large: The request is larger than {most} MB.

  rules:
    is_a_number: '{input} is a number. Compare it, as in {over: 100}.'
    is_text: '{input} takes a word, a list, {not: ...} or {contains: ...}.'
    impossible_value: '{input} is never {given}. It is one of {choices}.'
    no_such_condition: there is no condition {given}. Did you mean {choices}?
    hours_form: 'give days and their times, as in mon-fri: 09:00-18:00.'
    no_hours: no day has any hours.
    no_such_day: '{given} is no day. Write mon, sat-sun or daily.'
    not_a_span: '{given} is no span of time. Write it as 09:00-18:00.'
    ambiguous_span: '{given} is ambiguous. Use the 24-hour clock, with two digits.'
    days_form: days is a whole number, or unlimited.
    no_effect: a rule needs `then` or `days`.
    no_kinds: 'say which changes it is for, as in `for: [return, exchange]`.'
    refuses_with_days: a rule cannot both refuse and give `days`.
    no_say: 'a refusal needs `say`: what the customer is told.'
    no_trigger: guidance needs `when` or `if`. For every turn, set INSTRUCTIONS.
    not_for_guidance: guidance can test the customer and their orders, not {input}.
    too_long: '{file} is longer than {most} characters.'
    broken_yaml: this is not YAML ({cause}). Indent with spaces, and put quotes round a text that has a colon in it.
    not_yaml: '{file} is not YAML text.'
    too_many_values: it has more than {most} values.
    lost_comment: 'all from its # would be lost as a comment. Put it in quotes.'
    given_twice: this is given twice. Is a `- ` missing?
    no_such_name: nothing is called that here. A text with a comma needs quotes inside { }.
    missing: '`{name}` is missing.'
    no_value: 'it has no value. One that starts with # needs quotes.'
    not_a_mapping: '`name: value` is expected, with an ASCII colon and a space after it.'
    not_a_list: a list is expected, with `- ` before each entry.
    name_form: a name has only small English letters, digits and _.
    not_a_choice: it should be {choices}.
    action_exists: the agent has such an action already.
    name_taken: that name is taken. Choose another.
    no_such_change: no change is called {given}. Did you mean {choices}?
    has_no_window: only a return or an exchange has a window.
    window_unreachable: a rule above gives everybody a window. Put this one first.
    lifts_nothing: '`allow` only lifts the rules below it. For a window, give `days`.'
    no_such_country: no country is called {given}. Give its two-letter code, such as DE.

  ticket:
    empty_note: The note is empty.
    request_changed: The customer has changed that request. Read it again.
    already_decided: That request has already been decided the other way.
    undecided: Mark its request done or declined first.
    would_be_masked: 'This was not sent: a number in it looks like a card''s or an id, and would be masked. If it is a voucher, write “voucher” just before it.'
    conversation_deleted: The conversation of {ticket} has been deleted.
    customer_erased: The customer of {ticket} has been erased.
    empty_reply: The reply is empty.
    no_such_ticket: There is no ticket {id}.

  draft:
    no_message: Paste the buyer's message.
    several_buyers: Several buyers are called {name}. Give an order's number.
    no_such_buyer: No buyer or order is called {name}. Import their orders first, or leave it empty.

  memory:
    gone: There is no such memory.
    empty: 'There is nothing to remember: the text is empty.'
