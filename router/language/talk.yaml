# How people talk to tools that have no examples to show it; model-written. Patterns are over cleaned text.
# Words that any request may hold, beyond the glossary's fillers.
neutral:
  - '[这那][台部]|电脑|笔记本|系统|本机|设备|当前|目前|此刻|立[即刻]|赶紧|赶快|直接|稍微|稍稍|大[概约]|左右|暂时|重新|功能|服务|模式|一[会次遍]儿?|它们?|一台|[首份条项层楼次]|需要|希望|进行|执行|操作|顺便|然后|首先|最后|依次|好了|就[行好]|即可|百分之|儿|呗|啦|喔|哎|嗯|得|弄|搞|做|它|些|着|回|至|对|从|跟'
  - "computer|laptop|pc|system|devices?|current(?:ly)?|right|quick(?:ly)?|slightly|about|around|again|mode|them|their|both|all|one|as|from|into|there|here|has|have|did|percent|degrees?|back|kindly|first|then|also|services?|feature"
# What is left of a piece that only names things or values.
glue:
  - '帮我|麻烦|[请把将的也都是为要用就在吧先过等每叫和跟与及、第号份层楼度张个页倍转]|[这那]个|大[概约]|左右|名[字称]|[之以]?后|一次|赫兹|[%°℃\s,:"]'
  - "the|my|both|too|is|it's|at|in|for|after|about|every|and|please|called|named|percent|degrees?|copies|hz|c|x"
# A piece that gives a reason, a purpose or a greeting. A complaint is one too, though alone it is a request.
reasons:
  - '^(?:为了|因为|由于|以便|免得|省得|方便|以免|这样|不想|不然|准备|我们?(?:现在|马上|正|一会儿?|等下|待会儿?)?(?:在|准备|打算|刚|得|有点|不想|去))'
  - '^(?:我们?)?(?:马上|就|快)?要[^,]{1,6}了$'
  - '^(?:你好|您好|早上?好?|嗨|喂|嗯|哎|那个|对了|好的?|行|谢谢你?|多谢|辛苦了?|麻烦了|拜托|快点|好吗|可以吗|行吗|不好意思)$'
  - "^(?:i'?m|i am|we'?re|we are|i have|i'?ve|it'?s|time (?:to|for)|so (?:that|i|we)|because|since|to save)|^(?:hi|hey|hello|ok|okay|thanks|thank you|please)$"
complaints:
  - '太[^,]{1,6}|有[点些][^,]{1,4}$|不够.|[看听]不[清见到]|没[看听]清|不好[听看用]|好[看听]$|腻了|不舒服|好[吵暗亮热冷大闷]|刺眼|死了'
  - "too \\w+|can'?t (?:see|hear)"
# These may tell of something, or ask for it: 下班了, 蓝牙关了.
statements: ['[了啦]$|马上|快要|^(?:我们?|现在|马上|快)?(?:要|想)']
orders:
  - '[把将]|帮|请|麻烦|给我|一下|^(?:也|再|先)?(?:打开|开(?![会始车饭工])|关|调|设|换|切|查|看[看下]|发|放|播|订|叫|写|删|清|搜|找|启动|停|锁|连|拉|定|来[个点首]|告诉|提醒)|吗$|多少|什么|怎么'
  - "^(?:please|can you|could you|turn|switch|set|open|close|send|play|book|order|call|write|delete|find|start|stop|lock|tell|show|remind|make|what|how|check)"
# Words that ask for these actions, whatever else the clause says.
looks:
  '状态$|status$': [status, get, state]
  '哪些|哪几|which \w+s': [list, scan, categories]
  '取消|撤销|cancel|abort': [cancel]
# A scene that says when, or whose words these are, changes what is asked.
conditions:
  - '^等|[明后]天|下周|每[天晚周]|时候|[点分]钟?$|[说问写道]$|例[如子]|比如|以下.*[别不]'
  - "when|until|tomorrow|tonight|every|said|says|example"
# Questions about a kind of thing, which no control answers.
general_questions:
  - '牌子|品牌|推荐|区别|原理|发明|为什么|为啥|什么意思|什么是|怎么(?!样|还|没|了)|如何(?!了|$)|教程|多少钱|价格|哪[个种款]好|是谁|坏了'
  - "why|how (?:do|does|to|can)|who|difference|recommend|brand|best|explain|history of"

# Words that make a clause no order to act: it asks how things stand, tells of a habit, or forbids.
no_orders:
  - '谁(?!都)|为[什啥]|什么时候|^(?:(?!能|可以|帮).)*[了过](?:吗|没有?)$|老是|总是|经常|动不动|别停|别让|(?<![能可])不[能可](?!.*吗)'
  - "^(?:who|why|when|did|was|were|has|(?:is|are)(?! (?:it|you) (?:possible|able)))|keeps \\w+ing|mustn'?t"
  # It depends on something, or is for later.
  - '(?:[没不][^,]{1,4}|着)就(?![行好可])|[过待等]一?会儿?|稍后|晚点|回头|(?<![当目往向朝提最靠])前$|later'
# These govern the whole request: the action is only considered, or is for someone else to be told.
talked_about:
  - '要不要|该不该|需不需要|用不用|有没有必要|是否(?:需要|要|应该)|(?:怎么|怎样|如何)(?![样这那还没不了又回搞办]|$)'
  - '提醒|转告|(?:告诉|通知)(?!我|一?下|状态|结果)|[发回]个?条?(?:消息|短信|微信|邮件)|留言|记一?下来?(?=[:,])|(?:内容|标题|备注|草稿)[是为]?(?=:)'
  - "should (?:i|we)|do (?:i|we) (?:need|have) to|how (?:do|does|to|can)|remind|(?:tell|ask)(?! (?:me|us|you))|^(?:text|message|email|note)"
# Words that ask for something not to happen, and the actions that may be meant by them.
averting: ['取消|撤[销回]|[停中终防阻]止|避免|解除|解锁', "cancel|abort|undo|stop|prevent|avoid"]
endings: [cancel, stop, "off", pause, close, quit, disable, disconnect, disarm, unmute, unlock, remove, delete, clear]
# A number after these is a step, and not the level to set.
relative: ['(?:[调升提降加减增][高低大小少加])了? ?(?=[\d一二两三四五六七八九十百])(?!一[点些下])', '(?:up|down|raise|lower|increase|decrease)[a-z ]* by']

# "…, then confirm it": the words that ask to see the result, and those that may stand beside them.
checks:
  - '确认|确定|核实|核对|验证|检查|复查|告诉|汇报|报告|状态|多少|查[看询]?|是否|是不是|有没有|[了好]没有?|了吗|没开|什么|啥|读[取数出]?'
  - "confirm|verify|check|tell|status|state|what|make sure|read|show|report"
beside_checks:
  - '生效|成功|结果|效果|情况|变化|[设调改换]置?[好对完]?|整|[开关连锁][启闭接上着]?|已经?|真的|正确|对不对|数?值|名[字称]|最[新终]|实际|新|显示|[之以]?后|没|不|怎样|几'
  - "worked|took|effect|applied|changed|new|value|level|result|whether|if|was|really|set|off|name|double|ended"
# "…, then undo it".
undoings:
  - '取消|撤[销回]|恢复|还原|复原|解除|[改换切变调]回|退出|原[样状来]|正常'
  - "undo|revert|reverse|restore|cancel|exit|(?:change|switch|turn|put) (?:it|that) back"
opposites: [on off, enable disable, mute unmute, lock unlock, open close, pause resume, pause play, stop resume, start stop,
  dark light, connect disconnect, arm disarm, up down, next prev, next previous, show hide]
# An action is also asked for in the words of these, where the tool does not have them.
stands_for: {play: [resume], stop: [pause, "off"], start: [open, "on"], quit: [close], unlock: [open], get: [info], read: [status],
  "on": [start], "off": [stop], open: ["on"], close: ["off"], find: [status], tare: [reset]}
# Actions that need no value, whatever a description says of their whole category.
need_nothing: [cancel, status, "off", stop]
# Things in the glossary that have controls of their own. "The TV's volume" is not for a tool that knows of no TV.
appliances: [hotspot, vpn, airplane, font, phone, keyboard, microphone, camera, tv, fan, ac, lamp, window, door, curtain, plug, vacuum,
  car, seat, trunk, engine, email, calendar, alarm, fridge, freezer, washer, dryer, dishwasher, oven, microwave, stove, range hood,
  kettle, rice cooker, coffee maker, water heater, heater, humidifier, purifier, doorbell, router, flashlight, tablet, printer,
  projector, elevator, pump, valve, conveyor, compressor, robot, server, database, browser, trash, contract, weather, wifi, bluetooth]
