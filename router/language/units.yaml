# How a schema names a kind of number, and how a request marks one. `#` stands for the number.
units:
  - {in_schema: '百分|percent|%', around_number: '# ?(?:%|percent|个点)'}
  - {in_schema: '倍|speed|multiplier', around_number: '# ?(?:倍|x(?![a-z\d ])|x speed|times speed)'}
  - {in_schema: '温度|摄氏|temperature|celsius|degree', around_number: '# ?(?:度|°|degree)'}
  - {in_schema: '刷新率|频率|hz|frequency|\brate\b', around_number: '# ?(?:hz|赫)'}
  - {in_schema: '页码|\bpage\b', around_number: '第#页|page #'}
  - {in_schema: '索引|编号|序号|\b(?:index|id|position)\b', around_number: '第#|#号|(?:number|no\.|item|track) ?#|#(?:st|nd|rd|th)\b'}
  - {in_schema: '人数|people|attendees|guests|party', around_number: '# ?(?:个?人|位|people|persons?|guests?|attendees)'}
  - {in_schema: '份|copies', around_number: '# ?(?:份|cop)'}
  - {in_schema: '金额|价格|amount|price', around_number: '[$¥] ?#|# ?(?:元|块|dollars?|yuan|rmb|usd)'}
