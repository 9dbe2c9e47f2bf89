# What shops call an option, in lower case. Customers read the `option` section of their language.
usual:
  size: [size, 尺码, 尺寸, größe, taille, pointure, schuhgröße, talla, サイズ]
  colour: [colour, color, 颜色, 颜色分类, farbe, couleur, カラー, 色]
  material: [material, 材质, matière, 素材]
  style: [style, 款式, stil, estilo, スタイル]
  weight: [weight, 重量, gewicht, poids, peso]

# These say nothing, so only the value is shown.
unnamed: [option, options, variant, title, 规格]

# The value of a product that has no options.
no_value: [default title]
