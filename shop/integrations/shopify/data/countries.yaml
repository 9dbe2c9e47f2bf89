# The countries whose addresses can be read without guessing. Names and postcodes are upper case.
US:
  names: [USA, UNITED STATES, UNITED STATES OF AMERICA]
  postcode: '[0-9]{5}(?:-[0-9]{4})?'
  regions: {
    AL: Alabama, AK: Alaska, AZ: Arizona, AR: Arkansas, CA: California, CO: Colorado,
    CT: Connecticut, DE: Delaware, DC: District of Columbia, FL: Florida, GA: Georgia, HI: Hawaii,
    ID: Idaho, IL: Illinois, IN: Indiana, IA: Iowa, KS: Kansas, KY: Kentucky, LA: Louisiana,
    ME: Maine, MD: Maryland, MA: Massachusetts, MI: Michigan, MN: Minnesota, MS: Mississippi,
    MO: Missouri, MT: Montana, NE: Nebraska, NV: Nevada, NH: New Hampshire, NJ: New Jersey,
    NM: New Mexico, NY: New York, NC: North Carolina, ND: North Dakota, OH: Ohio, OK: Oklahoma,
    OR: Oregon, PA: Pennsylvania, RI: Rhode Island, SC: South Carolina, SD: South Dakota,
    TN: Tennessee, TX: Texas, UT: Utah, VT: Vermont, VA: Virginia, WA: Washington,
    WV: West Virginia, WI: Wisconsin, WY: Wyoming}
CA:
  names: [CANADA]
  postcode: '[A-Z][0-9][A-Z] ?[0-9][A-Z][0-9]'
  regions: {
    AB: Alberta, BC: British Columbia, MB: Manitoba, NB: New Brunswick,
    NL: Newfoundland and Labrador, NS: Nova Scotia, NT: Northwest Territories, NU: Nunavut,
    "ON": Ontario, PE: Prince Edward Island, QC: Quebec, SK: Saskatchewan, YT: Yukon}
AU:
  names: [AUSTRALIA]
  postcode: '[0-9]{4}'
  regions: {
    ACT: Australian Capital Territory, NSW: New South Wales, NT: Northern Territory,
    QLD: Queensland, SA: South Australia, TAS: Tasmania, VIC: Victoria, WA: Western Australia}
