# Where one request may end and another begin. Patterns over cleaned text.
# Words that nearly always join two requests.
sequence:
  - '然后再?|紧?接着再?(?![放播])|接下来|随后|顺[便带手]再?|另外再?|此外|同时再?|并且|以及|再来(?=[看查比])|完了(?:以后|之后)?再|[之以]?后再|(?<=完.)就|(?<=完..)就'
  - '(?<=[,;。 ])(?:之后|最后|完了|完事|回头再?|还有(?![多几没哪])|还要|再|并|也)(?:再|帮我)?'
  - "(?:and )?(?:then|also|afterwards?|after that|finally|additionally|while you'?re at it)(?: also)?|as well as|followed by|(?<=, )(?:plus|next(?! (?:one|song|track|week|month)))"
  - '(?:(?:但是?|不过)(?:在?[这此那]之前)?|在?[这此那]之前),?先(?![别不])|but first|before that'
  # Numbered steps.
  - '(?:^|(?<=[ ,;。:\n]))(?:\(?[1-9][.、)](?!\d)|\(?[a-d]\)|第[一二三四五]步?[,:、]|[一二三四]是)'
# Words that join requests, and also the names in a list.
conjunction:
  - '(?<![饱中缓温柔总共调])和|跟(?![踪进单他它])|与|(?<![普涉])及(?![时格])|、|(?<![合兼])并(?![不没联发行])|(?<=[^ ,]{3}[^ ,别不要用勿能])再(?![生制])|之后|还有(?=看|查)|(?<=前)(?=先)'
  - 'and|plus|after|(?<=, )before|(?<=but )before|(?<= )[&+](?= )'
# Marks that end a sentence, and those that only pause it.
stop: ['[;。!?\n]|\.(?= )']
pause: ['(?<!\d),|,(?!\d{3}(?!\d))|(?<=[\u4e00-\u9fff]) (?=[\u4e00-\u9fff])']

# What opens a first request, and is no part of it.
opening: ['首先|先(?![别不进生])|first(?:ly| of all)?,?(?! (?:pass|article|aid|class|time))|before you|once you(?:''ve| have)']
# What a reply may start with, before a pause. It is no name.
assent: ['[行好嗯哦噢对成][的吧啊嘞呀对]?|可以|没问题', 'ok(?:ay)?|right|sure|fine|good|great|yes|yeah|u[mh]+']
# Words that point back to something already named.
reference:
  - '它们?|他们|他家|[这那该][个家款批种张份条些]|(?<![尤])其(?![他它实中余])'
  - "its?|them|their|that one|the same|those"

# What goes between two examples, to make compound requests to learn from.
joiners:
  chinese: [",然后", ",再", ",再", ",顺便", "然后", "再", ",另外", "", ",接着", "并", ",并", ",还有", ",", ",", ",", ";", "。", "和", " ",
    ",", " ", "之后", ",之后", ",完了", "后再", ",以及", ",最后", "?", "、", "?还有", " 再", ",同时"]
  english: [" and ", " and ", " and ", ", and ", ", then ", " and then ", " then ", ". also ", " and also ", ", ", "; ", ". ",
    ", ", " and ", ", and after that ", " plus ", " as well as ", ", followed by ", "? ", ", next ", ", finally "]
# What stands round the values in a short reply: 那@呢, "same for @", 改成@吧.
follow_up:
  changes:
    - '(?:还是|给我|帮我)?[换改](?:一下|下)?[成为到看]?|我说的是|我是说|我要的是|应该是'
    - "i meant?|make (?:that|it)|(?:change|switch) (?:it |that )?to|it should be"
  before:
    - '那么|那(?![个家款批种张份条些])|还有|另外|顺便|然后|再|就|先|也|只|[好行嗯哦][的对嘞]?(?=[, ])|光|还是要?|麻烦|帮我|给我|是|要|[来查看](?:一?[下份个]|看|查)?|切到|对了'
    - "and|ok(?:ay)?|now|also|then|so|just|only|(?:what|how) about|(?:do the )?same(?: thing)?|try|do|check|for|in|at|from|the|it'?s|let'?s (?:say|do|go with)"
  after:
    - '的?(?:呢|吧|呀|啊)|的?(?:看看|试试|看一?下)|的?[也再](?:帮我|给我)?[查看来比审算](?:一?[下份个遍]|看|查)?|的?也一样|的?也要|是多少|的?又?(?:怎么?样|咋样|如何)|的|就[行好够]了?|够了|好了|那[边个家批]|里面?|这[个家批]'
    - 'not [\d,.]+|too|instead|as well|then|please|only|thanks|one|will do|(?:is|should be) (?:fine|enough)'
# After these, a request takes nothing from the one before.
new_subject:
  - '不[说聊提管]这个?了|换个(?:话题|问题|事)|另外?一?[个件]事|说点别的|别的事|题外话|先不[说管]'
  - 'unrelated|(?:different|new|another|separate|other) (?:topic|question|thing|matter|note)|separately|moving on|something else|(?:change|switch)(?:ing)? (?:of |the )?(?:subject|topics?|gears)'
# Words that ask about everything, and so not about the last thing named.
everything:
  - '全[厂部公]|所有|哪些|哪几|各个?|每[个种家样]|整[体个]|总[共体的]|一共|都有|别的|其[他它余]'
  - 'all|every\w*|overall|whole|entire|which|any(?:thing)?|total|others?|else|plant-wide|company-wide'

# To vary examples with: stand-ins for a name, courtesies (@ is the request), and words that only set the scene.
pronouns:
  chinese: [它, 它, 这个, 该产品, 他们, 这家]
  english: [it, it, them, that, the same one]
courtesies:
  chinese: [帮我@, 请@, 麻烦@, "@吧", "@一下", "帮忙@，谢谢", 给我@, 我想@, "能不能@", "@好吗", 现在@]
  english: ["please @", "@ please", "can you @", "could you @ for me", "@ now", "hey @", "i want to @", "@, thanks"]
scenes:
  chinese: [你好, 早, 我要出门了, 有点不方便, 刚想起来, 领导在等, 急用, 不好意思, 谢谢, 辛苦了, 马上要开会, 太麻烦了, 快点, 我准备休息了, 受不了了, 嗯, 那个, 有人来了]
  english: [hi, good morning, i'm heading out, quick one, sorry to bother you, thanks, it's urgent, meeting in five, ok, i'm tired, that's annoying, when you can]

# Words that turn the order of two clauses round: in the first, or at the start of the second.
order:
  later: ['^before(?! that)', '前[, ]*(?:先|$)']
  earlier: ['after(?! that)', '(?:but )?(?:first|before (?:that|then|you do))', '(?:但是?|不过)?在?(?:这|此|那)之前', '(?:但是?|不过)[^,]{0,6}先']
# What may stand between the arguments of one item in a list, or beside its "and".
gaps: [的, of, the, for, some, of the, for the]
# A slip of the tongue, and the words that bring in what was meant.
slips:
  - '[哦噢啊呃嗯哎]?(?:(?:不对){1,2}|不是|等等|[说打写搞记弄]?错了|说岔了|不好意思|不)|[哦噢呃](?=是)|准确说|(?:不是|not )[^,]{1,16}(?=,)'
  - "(?:oh |oops |um |er )?(?:sorry|no wait|wait|actually(?: no)?|no|oops|correction|my bad|i meant?|make (?:that|it)|or rather)"
meant: ['我说的是|应该是|还是要?|改成|换成|改为|改|是|要', "i meant?|make (?:that|it)|it'?s"]
