# How a message reads on the command line and in the log, where that differs from the console.
# The language files name the console's boxes. These name options, commands and settings.
error.outbox.wechat.check_setting: check {setting}
error.outbox.mail.login: the {server} server refused the login. Check REGULARS_EMAIL_PASSWORD, which for most providers is an app password
error.outbox.mail.certificate: the {server} server's certificate is not trusted ({cause}). For a private one, set REGULARS_EMAIL_CA_FILE
error.outbox.mail.no_host: the {server} server {host} was not found. Set REGULARS_EMAIL_{server}_URL to the one that your mail provider names
error.outbox.mail.needs_oauth: the {server} server refused the password. Microsoft 365 takes none, not even an app password, so set REGULARS_EMAIL_TOKEN_URL, REGULARS_EMAIL_CLIENT_ID and REGULARS_EMAIL_CLIENT_SECRET (see docs/channels.md)
error.outbox.mail.no_token: "Microsoft's sign-in refused our app: {cause} (see REGULARS_EMAIL_TOKEN_URL, REGULARS_EMAIL_CLIENT_ID and REGULARS_EMAIL_CLIENT_SECRET)"
error.option.wrong_form: '{option} takes {form}, not {given}.'
error.option.currency: --currency takes a code such as USD, not {given}.
error.option.no_such_choice: '{option} cannot be {given}. Use one of {choices}.'
error.option.encoding: --encoding cannot be {given}. Use one such as gb18030, big5 or cp1252.
error.option.no_such_field: --map knows no field {field}. Use one of {choices}.
error.option.no_such_column: '{files}: there is no column {header}, which --map {field} names.'
error.encoding.wrong: the text is not {encoding}. Check --encoding.
error.encoding.unknown: the text is damaged, or in an unknown encoding. Save it as UTF-8, or use --encoding.
error.encoding.guessed: '{file}: read as {guess}. If that is wrong, use --encoding.'
error.encoding.one_of_two: '{file}: read as {guess}. It could also be {other}. If that is wrong, use --encoding.'
error.note.date_assumed: the date {cell} was read as {day}; see --dates.
error.note.sign_assumed: amounts in {sign} were taken to be {currency}; see REGULARS_CURRENCY and --currency.
error.note.currency_assumed: amounts with no currency were taken to be {currency}; see REGULARS_CURRENCY and --currency.
error.note.older_file: 'it looks older than what is known, which was kept ({total} in all): {orders}. If the file is right, import it with `regulars orders import --overwrite`.'
error.note.status_assumed: the status {cell} was read as {status}; see --status.
error.note.before_discount: '{column} gives {amount}. If a column has what was paid, name it with --map total=COLUMN.'
error.note.note_obeyed: The goods with the note {cell} cannot be bought. If notes should change nothing, use --map "text={column}".
error.note.no_prices: '{table} has no known column of prices, so its products have none. Name one with --map price=COLUMN.'
error.note.may_be_a_page: '{table} was read as products. If it lists services or fees, use --map "page={column}".'
error.note.discount_taken: '{column} is taken off the price. If the price already has it, use --map "ignore={column}".'
error.note.surcharge_added: '{column} is added to the price. If the price already has it, use --map "ignore={column}".'
error.note.prices_on_a_page: '{table} has prices, and was read as a page. If it lists products, name their column with --map name=COLUMN.'
error.cell.ambiguous_amount: 'the amount {cell} is ambiguous: it could be {low} or {high}. Say which with --decimal point or --decimal comma.'
error.cell.ambiguous_date: the date {cell} is ambiguous. Say which with {choices}.
error.orders.no_status: order {order} has no status, and no such order has been imported. Import its order file too, or use --map status=COLUMN or --default-status.
error.orders.unknown_status: the status {cell} is unknown. Say what it means with --status {example} ({choices}).
error.orders.no_header: '{file}: no header has an order number and something about the order (found {found}). Name the columns, as in --map id=COLUMN --map status=COLUMN.'
error.personal_data.has_orders: '{name} looks like {kind}, and any visitor could be told what is in it. Give orders to `regulars orders import`.'
error.knowledge.same_name: Two files are named {file}. Rename one, or add their folder.
error.knowledge.no_such_source: There is no source {name}. `regulars knowledge list` names them.
error.products.other_json: '{file}: of JSON files, only the products of tau2''s db.json are read. Export products as CSV, and give orders to `regulars orders import`.'
error.products.no_name_column: '{table} looks like a list of products, but no column is known to have their names. Name it with --map name=COLUMN. {how} If it is no list of products, use --map "page={column}".'
error.products.no_header: '{table} looks like a list of products with no header. Add a first row that names the columns, such as Name and Price. If it is no list of products, use --map "page={column}".'
error.products.how_to_map: 'Say what each of these is with --map FIELD=COLUMN: {columns}. The fields are {fields}. --map text=COLUMN shows a column to customers as it is, --map ignore=COLUMN leaves it out, and --map "ignore=*" leaves out the rest, except those that may change a price or what is for sale, which must each be named.'
error.products.no_parent_column: '{table} has variations whose products cannot be found. Name the columns that join them, with --map parent=COLUMN and --map sku=COLUMN.'
error.products.unknown_statuses: '{table}: {column} has statuses that are not known: {words}. Say what each means with --status WORD=for_sale, WORD=sold_out or WORD=not_for_sale.'
error.products.unclear_discount: it is unclear what {cell} under {column} takes off the price. Say so with --map "discount_percent={column}" or --map "discount_amount={column}", or use --map "ignore={column}".
error.products.unusable_amount: no price can be worked out with {cell} under {column}. Write it as 25% or 5.00, or use --map "text={column}" or --map "ignore={column}".
error.products.columns_disagree: '{first} and {second} disagree about the discount. If {first} is right, use --map "ignore={second}". If {second} is, use --map "ignore={first}".'
error.products.listed_twice: '{file} lists {item} twice, with different prices or stock (in {sheets}). Delete or hide the row or sheet that is out of date. If they are different goods, give each its own name and SKU, or name the column that tells them apart with --map option=COLUMN.'
error.products.mapped_twice: '{table}: only one column can be the {field}, and --map names {columns}. Keep one, and use --map text=COLUMN or --map ignore=COLUMN for the others.'
error.products.reserved: '{table}: it is unclear whether the stock includes the goods under {column}. To take them off it, use --map "reserved={column}". If it is what is left, use --map "ignore={column}".'
error.products.unclear_note: '{place}: the note {cell} may change the price or what is for sale. Put what it says in a Status or Sale ends column. Then, or if it changes nothing, use --map "text={column}" to show the notes, or --map "ignore={column}".'
error.products.yes_or_no: '{cell} under {column} is neither yes nor no. Write one of those, or if every reduced price holds, use --map "ignore={column}".'
error.warning.no_shop_currency: '{file}: {prices} could be in any of several currencies, so staff will work out price differences. Set REGULARS_CURRENCY, or add a Currency column with a code such as USD.'
error.warning.other_return_period: '{file} says "{sentence}", but returns are accepted for {days} days. Set REGULARS_RETURN_DAYS={stated}, or change the page.'
error.console.no_such_member: Nobody is called {name}. `regulars staff list` names them.
error.translation.budget_spent: Today's model tokens (REGULARS_DAILY_TOKENS) are spent, so the model can't translate until tomorrow.
error.warning.rules_return_period: '{file} says "{sentence}", but the rules accept returns for {days} days. Give the rule `days: {stated}` and run `regulars rules set`, or change the page.'
error.rules.no_trigger: guidance needs `when` or `if`. For every turn, set INSTRUCTIONS.
error.outbox.wechat.other_edition: the secret is of the other edition of 微信客服 (the one in 企业微信, or the stand-alone one), so check REGULARS_WECHAT_SECRET
