# Wording which says that a clause is not a request to act now. Patterns over cleaned text; ^ and $ are the ends
# of a piece between commas or connectives. A cue that a tool's own examples use is ignored for that tool.
prohibition:
  - '(?<![特分区级类识个性鉴辨判差告派组型国甄])别(?![的人家处名墅克忘漏落让光只太停等急])'
  - '(?<!要)不要(?![忘漏紧钱的])|(?<!用)不用(?![的谢])|不必(?!要的)|(?<!需)[无毋不]需要?(?=再|去|给|帮|把|[查看买订下做跑导同修采生开关调比])|甭|切?勿(?!扰)'
  - '(?:先|暂时?|暂且|今天|现在)不(?![良合锈够足达是能行对准好太知同一少错到了在])|(?<!准)不[准许](?![的确时点])|(?<!可)不可以|严禁|没有?必要|用不着|犯不着|暂缓|缓一?缓'
  - '^禁止|(?:先|暂时)(?:放一?放|搁置?|等等|停一?停)|(?:没|没有|谁)(?:让|叫)你|不是(?:让|叫|要)你|我不想(?=[查看买订下做跑导同修采开关])'
  - "^(?:(?:please|pls|just|but|no|so|and|ok|actually|wait|for now) ){0,3}(?:don'?t|do not|never)(?! (?:forget|know|we|you|they|i|understand|think|remember|mind))"
  - "no need (?:to|for)|needn'?t|hold (?:off|back)|not (?:yet|now)$|refrain from|under no circumstances|let'?s not|(?:rather|better) (?:you )?(?:not|didn'?t)"
  - "(?:don'?t|do not) (?:want|need) (?:you )?to|(?:you|we) (?:must|should)(?:n'?t| not)|didn'?t (?:ask|tell) you|(?:nobody|no one) (?:should|is to)"
retraction:
  - '(?<![计核估结预打清换运测折])算了(?![一多下几吗没])|算啦|当我没[说问讲]|不用了|不必了|不需要了|不要了|别管了|发错了?|作废$|撤回$|^取消吧?$|^(?:还是|先)?[不别]用?[^\W\d]{1,2}了吧?$'
  - '(?:忽略|无视|别管|不用管)掉?(?:上面|前面|刚才|以上|这条)|(?:上面|前面|刚才|以上)[^,]{0,10}(?:不算|取消|忽略|作废|不用)'
  - "never ?mind|nvm|forget (?:it|that|about (?:it|that))|scratch that|cancel that$|disregard|ignore (?:that|this|the above|my)|wrong (?:chat|window)|on second thoughts?"
hypothetical:
  - '如果(?!可以|方便|有空|能的话)|假如|假设|假使|倘若|(?<![主只需重])要是(?!方便|有空|可以)|(?<!千)万一|^若(?!干)|一旦|除非|(?<!可以)(?<!方便)(?<!有空)的话(?![题费筒术])'
  - '(?:低于|少于|不够|不足|超过|高于|没问题|合格|通过|便宜|缺货|有问题)[^,]{0,8},?就(?![是在行好])|等[^,]{1,12}(?:以?后|了),?再'
  - "(?:^|(?<=[,;.] )|(?<=and )|(?<=but )|(?<=only )|(?<=then ))if(?! (?:you (?:can|could|would|don'?t mind|have a)|possible))"
  - "^had (?:we|i|they)|what (?:would happen |happens )?if|suppose(?! to)|supposing|imagine|hypothetically|in case|unless|were (?:we|i) to|if (?:we|i) (?:were|had|ever)"
  - "if (?:it'?s|it is|they'?re|they are|stock|there'?s) (?:\\w+ )?(?:low|below|under|over|above|less|more|short)"
past:
  - '(?:已经?|刚才?|刚刚|早就|之前|昨天|前天|上周|上个?月|上次|去年)[^,]{0,30}(?:[了完好]|(?<![天周月的])过)[^,]{0,16}$(?<![吗没呢么?])'
  - "^(?:(?:yesterday|earlier|fyi|last \\w+),? )?(?:i|we|he|she|they)(?:'ve| have| has| had)? (?:already |just )?(?:(?!need)[a-z]{2,}ed|bought|ran|did|sent|made|took|put|shut|wrote|paid)"
  - "(?:was|were|has been|have been|has|have) already|already (?:[a-z]{2,}ed|bought|ran|did|done|sent)"
quotation:
  - '(?:翻译|译|翻)[成为]|翻译一?下?[:"]|^(?:请|帮我)?翻译|用?[英中日韩德法][文语]怎么[说讲写]|这句话?|(?:改写|润色|造句|朗读|复述|重复)一?[下遍]?[:"]'
  - '(?:说|写着|写道|写的是|提到|喊|问)过?的?是?[:,]? ?"|"[^"]{2,60}" ?(?:是什么意思|啥意思|几个字|怎么[读写])'
  - "translate|how (?:do|would) (?:you|i) (?:say|spell)|(?:rephrase|proofread|reword|repeat after me)|(?:this|the) (?:sentence|phrase)"
  - "(?:said|says|wrote|reads|told me)[:,]? [\"']|what does \"[^\"]{2,60}\" mean|\" (?:in|into) (?:english|chinese|japanese|german|french|spanish)"

# These hold back a write only. A read does no harm, and is often asked for in such words.
against_writes:
  reversal:
    - '^(?:请|帮我|给我|麻烦|赶紧|马上|先|我要|我想|立[即刻]){0,3}(?:取消|撤[销回掉]|停[止掉下]|[中终]止|暂停|回滚|作废|退掉|关[闭掉]|删[除掉])'
    - '(?:(?:取消|撤[销回]|停止|[中终]止|暂停|回滚|作废)[掉了]?|[停撤退关删]掉了?|停一?下来?|[停撤退]了(?=吧))(?:一下)?吧?$'
    - '^(?:(?:please|pls|can you|could you|just|now) ){0,3}(?:cancel|stop|abort|undo|revert|roll ?back|pause|halt|suspend|disable|turn off|void|withdraw|delete)'
  question:
    - '要不要|该不该|需不需要|用不用|有没有必要|是否(?:需要|要|应该)|(?:需要|应该|还要)[^,]{0,24}吗$|谁(?!都)|怎[么样]|如何|为[什啥]|什么时候|多久|[了过完](?:吗|没有?)$'
    - "^(?:should|shall|do (?:we|i) (?:need|have)|who|when (?:did|was|will|do|does|is)|why|how (?:do|does|to|can|often|long)|did|(?:has|have) (?:the|we|you|it|any\\w*)|was|were)"
  deferral:
    - '(?:[明后]天|下(?:周|星期|个?月)|改天|过[几两]天|晚[点些上]|回头|以后|稍后|月底|待会儿?|等会儿?)[^,]{0,4}再|^(?:[明后]天|下(?:周|星期|个?月)|今晚|改天)(?![^,]{0,6}(?:要|到货|就|用|前|的|得))'
    - '^(?:tomorrow|tonight|later|next \w+)|(?<!by )(?<!for )(?<!before )(?<!it )(?<!them )(?<!delivery )(?<!due )(?:tomorrow|tonight|later|next (?:week|month))$'
  deed:
    - '(?:采购|订购?|买|导入?|同步|修复|提交|发送?|创建|下单?)[了过](?=[\d一二两三四五六七八九十半a-z])(?![^,]*(?:吧|再|就))'

# A question or a request is no report of the past, whatever its tense.
asking:
  - '多少|几[个件吨条次家批笔钿]|哪|什么|啥|怎|咋|如何|是否|有没有|没有$|吗|呢|\?|帮|请|麻烦|给我|看[看下一]|查[查下一]|一下|吧$|还是'
  - "what|which|how|why|when|where|who|please|can|could|need|want|show|check|tell|help"
