# How a goal states a target. Patterns over one piece of cleaned text.
changes:
  - '降|减|省|压|砍|削|缩|少|提[高升]|增|涨|抬'
  - 'cut|reduce|lower|save|trim|shave|drop|down|raise|increase|improve|boost|lift|grow|up|cheaper|less'
not_targets:
  - '[降减压提高升增低涨缩]到|[降减提高升增低]至|[降涨跌掉少多升高加]了|涨价|以[下内]'
  - 'to \d|(?:below|under|above) \d|went|rose|fell|dropped|raised|increased|(?:is|are|was|were|has gone|have gone) (?:up|down)'
per_cent: [' ?%|个?(?:百分)?点| ?(?:per ?cent|pct|points?)']
tenths: ['成(?![本品功])']
