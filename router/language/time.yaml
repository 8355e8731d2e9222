# Patterns over cleaned text. A period's name is the enum value that it fills.
periods:
  today: ['今天|今日|今儿个?|本日|当[天日]|今早|今晨|今晚', "today'?s?|todya|tonight|this (?:morning|afternoon|evening)"]
  yesterday: ['昨天|昨日|昨儿个?|昨晚|昨夜|左天', "yest[a-z]{1,3}day'?s?|last night'?s?"]
  tomorrow: ['明天|明日|明儿个?|明早|明晚', "tomm?orr?ow'?s?"]
  this_week: ['[这本]一?个?(?:周|星期|礼拜)(?![一二三四五六日天末])', "(?:this|current) (?:week|wk)'?s?|week[ -]to[ -]date|wtd"]
  last_week: ['(?<!上)上一?个?(?:周|星期|礼拜)(?![一二三四五六日天末])', "(?:last|previous|prior) (?:week|wk)'?s?"]
  next_week: ['(?<![下一看查])下一?个?(?:周|星期|礼拜)(?![一二三四五六日天末报转])', "next week'?s?"]
  this_month: ['[这本当]一?个?月份?|月初[到至](?:现在|今天?)', "(?:this|current) month'?s?|month[ -]to[ -]date|mtd"]
  last_month: ['(?<!上)上一?个?月份?', "(?:last|previous|prior) month'?s?"]
  next_month: ['(?<![下一看查])下一?个?月份?(?![报度])', "next month'?s?"]
  this_quarter: ['[这本当]一?个?季度?', "(?:this|current) (?:quarter|qtr)'?s?|quarter[ -]to[ -]date|qtd"]
  last_quarter: ['上一?个?季度?', "(?:last|previous|prior) quarter'?s?"]
  this_year: ['今年(?:以来|[到至](?:现在|目前|今))?|本年度?|这一?年|年初[到至](?:现在|今天?)|全年', "(?:this|current) year'?s?|year[ -]to[ -]date|ytd"]
  last_year: ['去年|上一?年度?', "(?:last|previous|prior) year'?s?"]

# Times that no named period covers. A tool that takes a period is not called for them.
other_times:
  - '大?[前后][天年]|上上个?(?:周|月|星期|礼拜)|[上下]半[年月]|明年'
  - '[上这本下]?个?(?:周|星期|礼拜)[一二三四五六日天末](?![共下])'
  - '(?:最?近|过去|前|这)[\d一二两三四五六七八九十半几]{1,3}个?(?:天|周|月|年|星期|礼拜|季度|小时)'
  - '(?<![a-z\d-])(?:\d{1,2}|十[一二]?|[一二三四五六七八九])月份?|第?[一二三四1-4]季度|(?<![\d-])(?:19|20)\d\d年'
  - '(?:last|past|previous) (?:\d{1,3}|two|three|four|five|six|seven|ten|twelve|thirty|few) (?:hour|day|week|month|quarter|year)s'
  - '(?:day|week|month|year)s? (?:ago|before (?:last|yesterday))|(?:first|second|third|fourth) (?:quarter|half)|(?<![\w-])q[1-4](?![\w-])'
  - '(?:mon|tues|wednes|thurs|fri|satur|sun)day|weekend|january|february|march|april|in may|june|july|august|september|october|november|december'
  - '(?:in|for|of) (?:19|20)\d\d(?![\w-])'

# Seconds in each unit of time.
durations:
  '毫秒|ms|milliseconds?|millis': 0.001
  '秒钟?|s|secs?|seconds?': 1
  '分钟|分|mins?|minutes?': 60
  '刻钟': 900
  '小时|钟头|h|hrs?|hours?': 3600
  '天|days?': 86400
  '周|星期|weeks?': 604800

# How each period is written, to fill {placeholders} in examples.
wordings:
  today: [今天, 今天, 今日, 今儿, today]
  yesterday: [昨天, 昨天, 昨日, yesterday]
  tomorrow: [明天, 明日, tomorrow]
  this_week: [本周, 这周, 这个星期, 这礼拜, this week]
  last_week: [上周, 上个星期, 上礼拜, last week]
  next_week: [下周, 下个星期, next week]
  this_month: [本月, 这个月, 当月, this month, month to date]
  last_month: [上月, 上个月, last month]
  next_month: [下月, 下个月, next month]
  this_quarter: [本季度, 这个季度, 这季度, this quarter]
  last_quarter: [上季度, 上个季度, last quarter]
  this_year: [今年, 本年度, 今年以来, this year, year to date]
  last_year: [去年, 上年度, last year]
