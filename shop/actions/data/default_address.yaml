parts:
  question:
    en: >-
      {{ say("will") }} change your default address to “{{ change.address }}”. Orders that you have placed keep theirs.{{ say("not_yet") }}
    zh: >-
      {{ say("will") }}把您的默认地址改为“{{ change.address }}”。已下的订单不受影响。{{ say("not_yet") }}
  done:
    en: Your default address is now “{{ change.address }}”.
    zh: 您的默认地址已改为“{{ change.address }}”。
  name:
    en: your new default address
    zh: 默认地址的修改

for_staff: |-
  Change the default address · 修改默认地址
  {{ change.address or "" }}

refusals:
  same_address:
    en: that is your default address already
    zh: 这已经是您的默认地址
