# Chinese and English phrasings of common schema identifiers (@ = thing, # = value); model-written.
actions:
  "on|enable|enabled|turn on|switch on|activate": ["打开@", "开启@", "启用@", "把@打开", "把@开了", "开一下@", "开@",
    "@开起来", "@开开", "帮我开下@", "激活@", "接通@", "把@开着", "@给我开上", "我要用@", "@怎么还没开", "重新打开@",
    "打开", "turn on @", "turn @ on", "switch on @", "switch @ on", "enable @", "activate @", "put @ on",
    "@ on please", "power up @", "I need @ on", "turn @ back on", "fire up @"]
  "off|disable|disabled|turn off|switch off|deactivate": ["关闭@", "关掉@", "禁用@", "把@关了", "把@关掉", "关一下@",
    "关@", "@关上", "停用@", "帮我关下@", "切断@", "@不用了", "@别开着了", "不需要@了", "@给我关了", "把@掐了",
    "@可以关了", "关掉", "turn off @", "turn @ off", "switch off @", "switch @ off", "disable @", "deactivate @",
    "shut @ off", "@ off please", "kill the @", "cut the @", "I don't need @ anymore", "no more @"]
  "up|increase|raise|increment|turn up": ["@调高", "把@调大一点", "@太小了", "@加#", "提高@", "增大@", "增加@",
    "@高一点", "@大点", "@再大一些", "@太低了", "@不够", "@往上调", "@调高#", "加点@", "@开大点", "把@升上去",
    "再高点", "turn @ up", "turn up @", "increase @", "raise @", "raise @ by #", "@ up #", "bump up @", "boost @",
    "@ is too low", "a bit more @", "make @ higher", "crank up @", "@再加#", "@往上加#", "把@提高#", "@调大#",
    "turn @ up by #", "increase @ by #", "add # to @"]
  "down|decrease|lower|decrement|reduce|turn down": ["@调低", "把@调小一点", "@太大了", "@减#", "降低@", "减小@",
    "减少@", "@低一点", "@小点", "@再小一些", "@太高了", "@往下调", "@调低#", "@降#", "@关小点", "把@降下来",
    "@压一压", "再低点", "turn @ down", "turn down @", "decrease @", "lower @", "lower @ by #", "@ down #",
    "reduce @", "bring @ down", "@ is too high", "a bit less @", "make @ lower", "ease off @", "@再减#", "@往下降#",
    "把@降低#", "@调小#", "turn @ down by #", "decrease @ by #", "take # off @"]
  "set|adjust|specify": ["把@调到#", "把@设为#", "@设置成#", "@改成#", "@调成#", "@调至#", "@定在#", "@开到#",
    "@换成#", "将@调整为#", "@就#吧", "@#", "@设到#", "@降到#", "@升到#", "@调回#", "调一下@", "@给我弄到#", "设置@", "设定@", "调节@", "@保持在#", "我要#的@", "set @ to #",
    "change @ to #", "make @ #", "put @ at #", "adjust @ to #", "@ to #", "@ at # please", "I want @ at #",
    "keep @ at #", "set @"]
  "status|get|query|state|current|show|view|check": ["查看@", "查询@", "@状态", "@现在是多少", "@怎么样了", "看一下@",
    "查一下@", "@开着吗", "@开了没有", "@是不是关着", "当前@是什么", "@什么情况", "告诉我现在的@", "@还有多少",
    "@正常吗", "显示@", "获取@", "@是开还是关", "@ status", "check @", "show @", "get @", "what is the current @",
    "is @ on", "is @ on or off", "how is @ doing", "tell me the @", "what's @ at right now", "what state is @ in",
    "did I leave @ on", "@现在开着还是关着", "@关了没", "@是啥状态", "@还在运行吗", "@现在多大", "@在工作吗",
    "@咋样了", "确认一下@", "确认@是否生效", "检查@", "@现在是几", "@开没开", "现在用的是哪个@", "当前@叫什么名字",
    "查看@的状态", "confirm @", "verify @", "is @ still running", "is @ working", "what's @ set to", "is @ off"]
  "max|maximum|highest": ["@调到最大", "@开到最高", "@拉满", "@最大", "把@开满", "@调到顶", "@能多大就多大", "@上限",
    "max out @", "@ to the max", "turn @ all the way up", "full @", "maximum @", "@ as high as it goes"]
  "min|minimum|lowest": ["@调到最小", "@开到最低", "@最小", "把@降到底", "@拉到最低", "@能多小就多小", "@最低档",
    "@下限", "minimum @", "turn @ all the way down", "@ to the lowest", "@ as low as it goes"]
  "mute|silence|muted|volume mute|sound mute|audio mute": ["静音", "把@静音", "关掉声音", "别出声", "@不要声音",
    "消音", "把@的声音关了", "安静一下", "@禁音", "别响了", "mute @", "mute", "silence @", "turn the sound off",
    "no sound", "kill the audio", "先别响", "一点声音都不要", "shush"]
  "unmute|volume unmute|sound unmute|audio unmute": ["取消静音", "解除@静音", "恢复声音", "把声音打开", "别静音了",
    "让@出声", "声音开回来", "退出静音", "unmute @", "unmute", "turn the sound back on", "bring back the audio",
    "take @ off mute", "可以出声了", "sound back on"]
  "list|ls|enumerate|list all": ["列出@", "有哪些@", "@列表", "显示所有@", "看看都有什么@", "把@列一下", "@清单",
    "全部@给我看看", "我有几个@", "@都有啥", "list @", "show all @", "what @ are there", "which @ do I have",
    "give me a list of @", "what @ are available"]
  "add|append|insert": ["添加@", "加一个@", "把@加进去", "新增@", "加入@", "把@加上", "再加条@", "录入@", "插入@",
    "追加@", "add @", "add another @", "put @ in", "append @", "insert @", "include @"]
  "create|new|make": ["创建@", "新建@", "建一个@", "建立@", "开个新的@", "帮我弄个@", "起一个@", "做一份@",
    "create @", "make a new @", "set up a @", "start a new @", "I need a new @"]
  "remove|delete|rm|del|erase": ["删除@", "删掉@", "把@删了", "移除@", "去掉@", "@不要了", "把@拿掉", "把@移出去",
    "抹掉@", "@不用留了", "remove @", "delete @", "get rid of @", "erase @", "take @ out", "drop @", "throw away @",
    "删掉第#个", "把第#个@删了", "移除第#项", "第#条不要了", "去掉第#个@", "remove number #", "delete @ number #",
    "take out item #"]
  "clear|empty|purge|wipe": ["清空@", "清除@", "把@全删了", "@清一下", "清掉@", "@一个不留", "@全都不要了",
    "把@清干净", "clear @", "empty @", "wipe @", "remove all @", "clear out @"]
  "next|skip": ["下一个@", "下一个", "切到下一个@", "跳过@", "换下一个", "后面那个@",
    "下一张@", "next @", "next one", "skip this @", "skip", "go to the next @", "move on"]
  "prev|previous": ["上一个@", "上一个", "回到上一个@", "前一个@", "切回刚才那个", "往前翻一个", "上一张@",
    "换回刚才的@", "previous @", "previous one", "go back one @", "the one before", "back to the last @"]
  "start|begin|launch|run|execute": ["启动@", "开始@", "运行@", "把@跑起来", "让@开始工作", "执行@", "开动@", "发起@",
    "@可以开始了", "开始吧", "start @", "begin @", "launch @", "run @", "get @ going", "kick off @"]
  "stop|halt|end": ["停止@", "把@停了", "停下", "结束@", "@停掉", "别再@了", "让@停下来", "@到此为止", "不要放了",
    "stop @", "stop", "halt @", "end @", "make @ stop", "that's enough"]
  "pause|hold": ["暂停", "暂停@", "@先停一下", "等一下再继续", "先别放", "把@暂停一会", "停一会儿", "@先缓缓",
    "pause @", "pause", "hold on a second", "put @ on hold", "stop @ for a moment"]
  "play": ["播放@", "放@", "放一下@", "来点@", "我想听@", "我要看@", "开始播放", "给我播个@", "来一首@", "play @",
    "play", "put on some @", "I want to listen to @", "let me watch @", "start playing", "播放第#个", "放第#首",
    "播第#个@", "从第#首开始放", "我要听第#首", "play number #", "play track #", "play @ number #"]
  "resume|continue|unpause": ["继续", "继续@", "接着放", "恢复@", "继续播放", "接着刚才的", "取消暂停",
    "从停下的地方开始", "resume @", "continue @", "unpause", "carry on", "keep going", "pick up where I left off"]
  "toggle|flip": ["切换@开关", "切一下@", "@开关按一下", "反转@状态", "@开着就关关着就开", "翻转@", "@状态换一下",
    "拨一下@", "toggle @", "flip @", "flip the @ switch", "switch @ on or off"]
  "switch|change|swap": ["切换@", "换个@", "切换到@", "改用@", "换成@", "更换@", "@换一下", "切到@", "switch to @",
    "change @", "swap @", "use a different @", "go over to @"]
  "open": ["打开@", "把@打开", "开一下@", "点开@", "把@拉开", "敞开@", "进入@", "调出@", "open @", "open up @",
    "pull up @", "bring up @"]
  "close": ["关闭@", "把@关上", "合上@", "把@拉上", "关好@", "把@叉掉", "@别敞着", "关一下@", "close @", "shut @",
    "close @ up", "don't leave @ open"]
  "scan|discover|rescan": ["扫描@", "搜一下附近的@", "附近有哪些@", "周围有什么@", "搜搜可用的@", "发现@",
    "重新扫一遍@", "看看能搜到什么@", "scan for @", "scan @", "find nearby @", "discover @", "what @ are around"]
  "search|find|lookup|look up": ["搜索@", "查找@", "找一下@", "搜@", "帮我找@", "有没有@", "检索@", "@在哪", "查查@",
    "search for @", "find @", "look up @", "look for @", "where is @", "is there any @"]
  "connect|join": ["连接@", "连上@", "连一下@", "接入@", "帮我连到@", "把@接上", "连@", "我要连@", "connect to @",
    "connect @", "join @", "hook up @", "get me on @"]
  "disconnect": ["断开@", "断开@的连接", "把@断了", "别连@了", "取消连接@", "@断掉", "不连@了", "断开连接",
    "disconnect @", "disconnect from @", "drop the @ connection", "get off @"]
  "lock": ["锁定@", "把@锁上", "锁@", "给@上锁", "锁一下@", "@锁好", "锁住@", "把@锁起来", "lock @", "lock up @",
    "lock it", "secure @", "keep @ locked"]
  "unlock": ["解锁@", "把@的锁打开", "开锁", "解除@锁定", "给@解锁", "@别锁了", "解开@", "把锁开了", "unlock @",
    "open the lock", "release the lock on @", "let me in"]
  "reboot|restart|power reboot|power restart|system reboot|system restart": ["重启", "重启@", "重新启动@",
    "把@重启一下", "@关了再开", "重新开机", "@重开一下", "@卡死了重启吧", "reboot", "reboot @", "restart @",
    "turn @ off and on again", "power cycle @", "死机了重开一下", "give it a restart"]
  "shutdown|shut down|power off|poweroff|power shutdown|system shutdown|computer shutdown": ["关机", "把@关机",
    "关闭电源", "关电脑", "给@断电", "把机器关了", "不用了关机吧", "马上关机", "shut down", "shut down @",
    "power off @", "power down", "turn off the computer", "下班了把电脑关掉", "shut it down"]
  "suspend|sleep|standby|power suspend|power sleep|system sleep": ["睡眠", "待机", "让@睡眠", "挂起@", "进入待机状态",
    "让@歇一会", "@休眠一下", "切到睡眠模式", "suspend @", "put @ to sleep", "go to sleep", "standby", "sleep mode",
    "电脑先睡会", "put the computer to sleep"]
  "cancel|abort|cancelled|canceled": ["取消@", "把@取消掉", "@不要了", "@算了", "撤掉@", "中止@", "@作废", "放弃@",
    "已取消的@", "cancel @", "abort @", "call off @", "never mind @", "scrap @", "cancelled @"]
  "refresh|reload": ["刷新@", "重新加载@", "刷一下@", "重载@", "重新获取@", "@重新读一遍", "刷新一下", "重新载入@",
    "refresh @", "reload @", "load @ again", "fetch the latest @"]
  "update|edit|modify": ["修改@", "更新@", "编辑@", "改一下@", "变更@", "把@改成#", "@写错了", "更正@", "update @",
    "edit @", "modify @", "make a change to @", "correct @"]
  "send": ["发送@", "发个@", "把@发出去", "把@发给", "发一条@", "寄出@", "传一下@", "帮我发@", "send @", "send out @",
    "send @ to", "shoot over @"]
  "random|shuffle": ["随机@", "随便来一个@", "打乱@", "随机播放", "随便换个@", "乱序", "random @", "shuffle @",
    "surprise me", "随机挑一个@", "@打乱顺序", "别按顺序放", "随便哪个都行", "@随机来", "pick a random @", "mix @ up",
    "any @ will do"]
  "forward|fast forward|ff": ["快进", "快进#", "往后跳#", "前进#", "@向前", "fast forward #", "skip ahead #",
    "go forward", "往前快进#", "跳过#", "@快进#", "快进一点", "这段跳过去", "快进个#", "jump ahead #", "forward #",
    "fast forward a bit", "skip this part"]
  "rewind|backward": ["快退", "倒回去#", "后退#", "往回倒一点", "回退#", "rewind #", "go back #", "skip backward",
    "快退#", "倒退#", "@往回退#", "退回#之前", "刚才那段没看清", "倒回去一点", "rewind", "jump back #",
    "rewind a bit", "I missed that part"]
  "seek|jump|goto|go to": ["跳到#", "跳转到@", "进度拖到#", "从#开始放", "定位到#", "seek to #", "jump to #",
    "go to @", "拖到#的位置", "直接从#看", "把@进度调到#", "进度条拉到#", "快进到#", "skip to #", "start from #",
    "move @ to the # mark"]
  "quit|exit": ["退出@", "退出", "把@退了", "关掉程序", "不用@了", "quit @", "exit @", "close the app", "退出来",
    "离开@", "@直接退掉", "把软件退了", "退出程序", "@用完了退出吧", "quit", "get out of @", "exit the program"]
  "dark|dark mode": ["深色@", "暗色@", "黑暗模式", "@换成黑的", "暗黑@", "白底太刺眼", "dark @", "dark mode",
    "make @ dark", "切到深色模式", "换成暗色", "我要黑底的", "界面调成黑色", "@用深色的", "go dark",
    "switch to the dark theme", "I want a black background"]
  "light|light mode": ["浅色@", "亮色@", "明亮模式", "@换成白的", "日间模式", "灯光", "light @", "light mode",
    "make @ light", "切到浅色模式", "我要白底的", "界面调成白色", "@用浅色的", "黑底看不惯",
    "switch to the light theme", "I want a white background", "use the day theme"]
  "mirror|mirrored|mirroring": ["镜像@", "复制屏幕", "两个屏显示一样的", "同屏显示", "mirror @",
    "duplicate the display", "same picture on both screens", "屏幕镜像", "@设成复制模式", "两边画面要一样",
    "让副屏跟主屏一样", "@同步显示", "mirror my screen", "clone the screen", "show the same thing on both"]
  "extend|extended": ["扩展@", "扩展屏幕", "两个屏分开显示", "延长@", "extend @", "use as a second screen",
    "prolong @", "扩展模式", "把桌面扩展过去", "当第二块屏用", "两个屏各显示各的", "@设成扩展", "extend my desktop",
    "spread the desktop over both screens", "use the screens separately"]
  "delay|postpone|defer|later": ["延迟@", "#后再@", "推迟@", "过一会再@", "@往后推#", "延时#", "delay @ by #",
    "@ in # minutes", "put off @", "过#再@", "#以后@", "等#再@", "@推迟#", "@延后#", "晚点再@", "再过#就@",
    "@ after #", "wait # then @", "postpone @ by #", "@ a bit later"]
  "schedule|scheduled": ["定时@", "安排@", "#的时候@", "到#自动@", "排个@", "schedule @", "@ at # o'clock",
    "plan @ for #", "定在#@", "预约#@", "@定到#", "设个定时#@", "到点自动@", "每天#@", "给@定个时",
    "schedule @ for #", "set a time for @", "have @ happen at #"]
  "ui|gui|open settings|settings|preferences": ["打开@设置", "@设置界面", "进入@设置页", "调出@面板", "我自己来调@",
    "open @ settings", "show the @ panel", "@ preferences", "@在哪设置", "打开@的界面", "弹出@窗口", "@的选项页打开",
    "我想手动设置@", "take me to @ settings", "where are the @ options", "bring up the @ window"]
  "approve|approved|accept|accepted": ["批准@", "同意@", "@通过", "接受@", "审批通过的@", "approve @", "accept @",
    "sign off on @"]
  "reject|rejected|deny|decline": ["拒绝@", "驳回@", "@不通过", "把@打回去", "不同意@", "reject @", "decline @",
    "deny @"]
  "export": ["导出@", "把@导出来", "@导成#", "@输出成文件", "export @", "export @ as #", "dump @ to a file",
    "把@导一份给我", "@生成文件", "导一下@", "@导出为#", "把@全部导出", "@导到文件里", "给我一份@的导出文件",
    "export all @", "save @ out as a file", "give me an export of @"]
  "import": ["导入@", "把@导进来", "从文件导入@", "import @", "bring in @ from a file", "导一下@进来", "批量导入@",
    "把文件里的@导入", "@从#导入", "把@导到系统里", "把这份@录进去", "导入这些@", "import @ from #",
    "pull @ in from a file", "bulk import @", "import these @"]
  "save|store": ["保存@", "把@存下来", "存一下@", "@另存为#", "save @", "store @", "keep a copy of @", "把@存起来",
    "@存个档", "@别弄丢了", "@存到#", "记住现在的@", "存盘", "save @ as #", "save my changes", "hang on to @"]
  "load": ["加载@", "载入@", "装载@", "load @", "load up @", "把@加载进来", "读入@", "调用存好的@", "载入上次的@",
    "加载第#个@", "把@载进来", "load the saved @", "load @ from #", "load my last @", "read in @"]
  "read|cat": ["读取@", "读一下@", "@里写了什么", "看看@的内容", "read @", "what does @ say",
    "show the contents of @", "念一下@", "把@读给我听", "@的读数是多少", "读出@", "@写的啥", "read @ to me",
    "read out @", "what's in @"]
  "write": ["写入@", "写到@里", "写一个@", "把@记下来", "write @", "write to @", "jot down @", "往@里写#", "把#写进@",
    "@写成#", "写一下@", "把@写进去", "write # to @", "write @ down", "put this in writing"]
  "copy|duplicate|clone|cp": ["复制@", "拷贝@", "把@拷一份", "克隆@", "copy @", "duplicate @", "make a copy of @",
    "复制一份@", "把@拷到#", "@复制过去", "拷一下@", "@再弄一份一样的", "copy @ to #", "clone @", "copy that"]
  "paste": ["粘贴@", "把@贴过来", "贴到@", "paste @", "paste it here", "粘贴", "粘到这里", "贴一下", "把刚复制的贴上",
    "把@粘上去", "剪贴板的内容贴进来", "paste", "paste what I copied", "paste from the clipboard"]
  "move|mv|relocate": ["移动@", "把@挪到#", "把@移过去", "把@搬到#", "move @", "move @ to #", "put @ somewhere else",
    "把@移到#", "挪一下@", "@换个位置", "@转移到#", "把@挪开", "shift @ over", "relocate @", "drag @ to #"]
  "rename": ["重命名@", "给@改名", "@改名叫#", "@换个名字", "rename @", "change the name of @", "call @ # instead",
    "把@的名字改成#", "@重命名为#", "@以后叫#", "@名字起错了", "改下@的名称", "rename @ to #", "give @ a new name",
    "name @ #"]
  "upload": ["上传@", "把@传上去", "@传到云端", "upload @", "put @ online", "把@传到#", "@传到服务器", "传一份@上去",
    "@放到网盘", "上传一下", "把@传到网上", "upload @ to #", "push @ to the cloud", "send @ up to the server"]
  "download": ["下载@", "把@下下来", "@存到本地", "download @", "save @ locally", "把@下载到#", "下个@",
    "帮我下一份@", "缓存@", "@离线保存", "把@拉到本地", "download @ to #", "grab a copy of @",
    "make @ available offline"]
  "share": ["分享@", "共享@", "把@转给别人看", "share @", "give others access to @", "把@分享给#", "@共享出去",
    "生成@的分享链接", "让大家都能看@", "分享一下", "@发给朋友看看", "share @ with #", "get a share link for @",
    "let others see @"]
  "print": ["打印@", "把@打出来", "@印#份", "print @", "print out @", "打一份@", "@打#份", "帮我打一下@", "@要纸质的",
    "把@印出来", "打印一下", "print # copies of @", "I need a hard copy of @", "send @ to the printer", "run off @"]
  "sync|synchronize": ["同步@", "把@同步一下", "让@保持一致", "sync @", "keep @ in sync", "立即同步", "@同步到云端",
    "两边的@对不上", "@重新同步", "把最新的@同步过来", "@还没同步", "sync now", "synchronize @", "@ is out of sync"]
  "backup|back up": ["备份@", "给@做个备份", "@留个底", "back up @", "make a backup of @", "备份一下", "把@备一份",
    "@备份到#", "立即备份", "先把@备好", "@怕丢先备着", "back @ up now", "back up @ to #", "run a backup"]
  "restore|recover": ["还原@", "恢复@", "找回@", "@误删了", "restore @", "recover @", "get @ back", "从备份恢复@",
    "把@还原回去", "@恢复到之前的样子", "把删掉的@弄回来", "@还能找回来吗", "restore @ from backup", "bring @ back",
    "undelete @"]
  "reset": ["重置@", "@恢复默认", "@复位", "@归零", "恢复出厂设置", "reset @", "put @ back to default",
    "start @ over", "把@清零", "@初始化", "@调乱了恢复一下", "复位一下", "@改回默认值", "restore the defaults",
    "factory reset @", "zero @ out"]
  "undo|revert|rollback": ["撤销@", "回滚@", "撤回刚才的操作", "改回去", "undo @", "revert @", "roll back @", "撤销",
    "刚才弄错了", "退回上一步", "刚那步不算", "@改回原样", "undo that", "take that back", "change it back"]
  "retry|redo": ["重试@", "再试一次", "重做@", "retry @", "try again", "redo @", "重新试一下@", "@再跑一次",
    "@失败了再来", "再试试", "@重来", "没成功再弄一遍", "give @ another try", "have another go", "run @ again"]
  "install": ["安装@", "装一个@", "把@装上", "install @", "get @ installed", "给我装个@", "@装一下", "下载安装@",
    "我想装@", "@还没装", "把@装到电脑上", "install @ for me", "can you install @", "put @ on this device"]
  "uninstall": ["卸载@", "把@卸了", "卸掉@", "uninstall @", "take @ off this device", "卸载掉@", "@不用了卸了吧",
    "把@从电脑上卸掉", "@卸干净", "删掉@这个软件", "@卸一下", "remove the @ app", "I want @ uninstalled",
    "uninstall @ completely"]
  "upgrade": ["升级@", "把@升到最新版", "给@更新版本", "upgrade @", "get the newest version of @", "@该升级了",
    "@版本太旧", "升一下@", "给@装新版本", "@升级到#", "@有新版就升", "upgrade @ to #", "bring @ up to date",
    "@ is out of date"]
  "pair|bind": ["配对@", "和@配对", "绑定@", "pair @", "pair with @", "link @", "配对新设备", "把@配上", "@配个对",
    "进入配对模式", "跟@配一下对", "添加新的@配对", "pair a new device", "start pairing", "put @ in pairing mode"]
  "unpair|forget|unbind": ["取消配对@", "忘记@", "解绑@", "别再记住@", "unpair @", "forget @", "unlink @",
    "解除@配对", "删除@的配对记录", "忽略这个@", "把@解绑了", "@以后别自动连了", "remove the pairing with @",
    "forget this device", "stop remembering @"]
  "log in|login|sign in": ["登录@", "登入@", "登一下账号", "log in to @", "sign in", "登录", "登上@", "帮我登一下@",
    "用#登录", "我要登录", "重新登录@", "log me in", "sign in to @", "log on as #"]
  "log out|logout|sign out|logoff": ["注销", "退出登录", "登出@", "退出当前账号", "log out", "sign out of @",
    "log me off", "注销当前用户", "把账号退了", "退出@的登录", "帮我登出", "注销一下", "sign me out", "log off",
    "end my login"]
  "hibernate": ["休眠", "让@休眠", "深度睡眠", "hibernate @", "suspend to disk", "休眠吧", "进入休眠", "把@休眠了",
    "@转入休眠", "保存现场然后休眠", "休眠一下", "hibernate", "put @ into hibernation", "go into hibernation"]
  "wake|wake up": ["唤醒@", "叫醒@", "点亮@", "wake @ up", "wake up", "把@唤醒", "醒醒", "@别睡了", "退出待机",
    "解除@休眠", "让@醒过来", "wake @", "bring @ out of sleep", "come out of standby"]
  "kill|terminate|force quit": ["杀掉@", "强制结束@", "终止@", "强退@", "kill @", "force quit @", "terminate @",
    "把@杀了", "强制关闭@", "@卡死了强关", "干掉@", "@没响应结束它", "force close @", "@ is frozen, kill it",
    "end the @ process"]
  "repeat|loop": ["循环@", "重复@", "单曲循环", "再来一遍", "repeat @", "loop @", "play it again", "循环播放",
    "@一直循环", "这首反复放", "列表循环", "@重复#遍", "put @ on repeat", "keep looping this", "repeat @ # times"]
  "record|recording": ["录制@", "开始录音", "把@录下来", "记录@", "record @", "start recording", "录一下@", "开录",
    "录一段", "给@录个像", "@录#", "开始录制", "record this", "make a recording of @", "record @ for #", "hit record"]
  "screenshot|capture|snapshot": ["截图", "截屏", "把@截下来", "抓拍@", "take a screenshot", "capture @",
    "grab the screen", "截个图", "截一下屏", "给@截张图", "屏幕快照", "把当前画面存成图片", "screenshot",
    "screenshot @", "snap the screen"]
  "cast|project|stream": ["投屏", "把@投到电视上", "投影@", "串流@", "项目", "cast @", "stream @ to the TV",
    "project @", "投到大屏上", "把@投过去", "无线投屏", "我想在电视上看", "@投屏到#", "cast @ to #",
    "put @ on the big screen", "start casting"]
  "fullscreen|full screen|maximize": ["全屏", "@最大化", "@铺满屏幕", "go full screen", "maximize @", "全屏播放",
    "把@放到全屏", "全屏看", "@占满整个屏幕", "切全屏", "窗口最大化", "fullscreen", "make @ full screen",
    "fill the screen"]
  "minimize|hide|hidden": ["最小化@", "隐藏@", "把@收起来", "不显示@", "minimize @", "hide @", "最小化",
    "把@缩到任务栏", "@先藏起来", "@挡着我了", "把@收到后台", "get @ out of the way", "send @ to the taskbar",
    "tuck @ away"]
  "zoom in|enlarge|zoom": ["放大@", "拉近一点", "字太小了", "缩放@", "zoom in on @", "make @ bigger", "放大点",
    "@放大到#", "镜头推近", "把@放大看看", "再放大一些", "zoom in", "enlarge @", "get closer", "magnify @"]
  "zoom out|shrink": ["缩小@", "拉远一点", "@占地方太大", "zoom out", "make @ smaller", "缩小点", "@缩小到#",
    "镜头拉远", "我想看全貌", "再缩小一些", "把@缩一缩", "zoom out of @", "shrink @", "show the whole thing"]
  "rotate|rotation": ["旋转@", "把@转#度", "@转个方向", "rotate @", "turn @ by # degrees", "@顺时针转#度",
    "@逆时针转一下", "把@横过来", "把@竖过来", "@方向反了", "@倒过来", "rotate @ # degrees", "turn @ sideways",
    "@ is upside down"]
  "brighten|brighter|brightness up|brightness increase|backlight up|light up|lights up|light brighten": ["调亮@",
    "亮一点", "太暗了", "黑得看不清", "brighten @", "make it brighter", "it's too dark", "再亮些", "亮度高点",
    "调亮#", "有点暗", "不够亮", "暗得费眼睛", "亮点儿", "brighter", "a bit brighter please", "too dim to see",
    "brighten it by #"]
  "brightness up|brightness increase|backlight up": ["把屏幕调亮", "屏幕亮一些", "调亮屏幕", "屏幕太暗",
    "brighten the screen"]
  "brightness down|brightness decrease|backlight down": ["把屏幕调暗", "屏幕暗一些", "调暗屏幕", "屏幕太亮",
    "dim the screen"]
  "dim|dimmer|brightness down|brightness decrease|backlight down|light down|lights down|light dim": ["调暗@",
    "暗一点", "太亮了", "太刺眼了", "dim @", "it's too bright", "再暗些", "亮度低点", "调暗#", "晃眼睛", "别这么亮",
    "亮得眼睛疼", "暗点儿", "dimmer", "tone down the brightness", "the glare hurts my eyes", "dim it by #"]
  "louder|volume up|volume increase|sound up|audio up": ["大声点", "声音大一点", "听不清", "声音太小了", "louder",
    "speak up", "I can't hear it", "大点声", "听不见", "再响一点", "声儿太小", "音量加#", "跟蚊子叫似的",
    "声音开大些", "turn it up", "crank it up", "it's too quiet", "louder by #"]
  "quieter|volume down|volume decrease|sound down|audio down": ["小声点", "声音轻一点", "太吵了", "声音太大了",
    "quieter", "it's too loud", "keep it down", "小点声", "吵死了", "震耳朵", "别那么响", "音量减#", "吵到别人了",
    "声音收一收", "turn it down", "not so loud", "softer please", "quieter by #"]
  "faster|speed up|accelerate|speed increase|rate up": ["快一点", "@加速", "@太慢了", "speed @ up", "go faster",
    "再快点", "提提速", "加快@", "速度加#", "慢吞吞的", "@跑快些", "faster", "pick up the pace", "it's too slow"]
  "slower|slow down|speed down|speed decrease|rate down": ["慢一点", "@减速", "@太快了", "slow @ down", "go slower",
    "再慢点", "放慢@", "速度降#", "快得跟不上", "别那么快", "@跑慢些", "slower", "ease up on the speed",
    "it's too fast"]
  "heat|heating|warmer|ac heat": ["制热", "加热@", "开暖风", "太冷了", "暖和一点", "heat @", "warm @ up", "I'm cold",
    "开制热", "吹热风", "冻死了", "切到制热模式", "给@升温", "屋里好冷", "put the heat on", "it's freezing in here",
    "switch to heating"]
  "cool|cooling|cooler|ac cool": ["制冷", "给@降温", "开冷风", "太热了", "凉快一点", "cool @ down", "it's too hot",
    "开制冷", "吹冷风", "热死了", "切到制冷模式", "来点冷气", "屋里好热", "I'm boiling", "switch to cooling",
    "blow some cold air"]
  "dry|dehumidify": ["除湿", "烘干@", "太潮了", "抽湿", "dry @", "it's too damp", "开除湿", "屋里湿气重", "去去潮气",
    "把@弄干", "潮乎乎的", "dehumidify @", "it's so humid in here", "switch to dry mode"]
  "ventilate|ventilation|vent": ["通风", "换气", "透透气", "太闷了", "air out @", "it's stuffy", "给@通通风",
    "换换空气", "屋里有味儿", "排一下风", "闷得慌", "ventilate @", "let some fresh air in", "get the air moving"]
  "defrost|defog": ["除霜", "除雾", "玻璃起雾了", "解冻@", "defrost @", "the windows are fogged up", "开除雾",
    "挡风玻璃看不清了", "玻璃结霜了", "给@化霜", "把雾气吹掉", "defog @", "clear the windshield",
    "the glass is iced over"]
  "clean|sweep|cleanup|wash": ["清扫@", "打扫@", "清理@", "清洗@", "@脏了", "clean @", "tidy up @", "wash @",
    "把@弄干净", "扫一下@", "洗一下@", "@该打扫了", "@全是灰", "give @ a clean", "@ is dirty", "sweep @"]
  "charge|charging|dock": ["给@充电", "回去充电", "@充到#", "回充", "charge @", "go back to the dock", "开始充电",
    "@没电了充一下", "把@充满", "给@充上电", "充会儿电", "start charging", "charge @ to #", "top up the battery"]
  "arm": ["布防", "开启警戒", "给@设防", "arm @", "turn on security", "开启安防", "离家布防", "启动防盗",
    "把警戒开上", "@进入警戒状态", "我出门了布防吧", "arm the alarm", "set the burglar alarm",
    "activate the security system"]
  "disarm": ["撤防", "解除警戒", "给@解除布防", "disarm @", "turn off security", "关闭安防", "回家撤防", "解除防盗",
    "把警戒撤了", "@退出警戒状态", "我回来了撤防吧", "disarm the alarm", "unset the burglar alarm",
    "deactivate the security system"]
  "navigate|directions": ["导航到@", "去@怎么走", "带我去@", "navigate to @", "directions to @", "take me to @",
    "我要去@", "开导航去@", "规划到@的路线", "怎么去@", "送我到@", "带路去@", "how do I get to @", "drive to @",
    "find a route to @"]
  "call|dial": ["给@打电话", "呼叫@", "拨打#", "call @", "dial #", "ring @", "打给@", "拨个电话给@", "帮我接通@",
    "拨一下@的号码", "打#", "给@回个电话", "phone @", "give @ a call", "get @ on the phone"]
  "hang up|hangup": ["挂断", "挂电话", "结束通话", "hang up", "end the call", "挂了吧", "把电话挂了", "不聊了挂掉",
    "挂掉@", "掐掉电话", "结束这通电话", "hang up on @", "drop the call", "get off the call"]
  "reply|respond|answer": ["回复@", "回一下@", "答复@", "接听", "reply to @", "answer @", "给@回个话", "接一下",
    "接电话", "回@说#", "帮我回一句", "pick up", "write back to @", "respond to @"]
  "notify|remind|reminder": ["提醒我@", "通知@", "到时候叫我", "别让我忘了@", "remind me to @", "notify @",
    "let @ know", "记得提醒我@", "#提醒我", "到点喊我一声", "给@发个通知", "知会一下@", "remind me about @",
    "don't let me forget @", "ping me at #"]
  "snooze": ["稍后提醒", "再睡#分钟", "过会儿再响", "snooze @", "remind me later", "等会再叫我", "让我再眯一会",
    "#后再响", "贪睡", "@晚点再提醒", "再赖会儿床", "snooze", "snooze for #", "# more minutes"]
  "book|reserve|reservation": ["预订@", "预约@", "订一个@", "book @", "reserve @"]
  "reschedule": ["@改期", "给@换个时间", "@改到#", "reschedule @", "move @ to another time"]
  "invite": ["邀请@", "把@拉进来", "叫上@", "invite @", "ask @ to join"]
  "subscribe|follow": ["订阅@", "关注@", "@有更新告诉我", "subscribe to @", "follow @"]
  "unsubscribe|unfollow": ["退订@", "取消关注@", "别再推送@", "unsubscribe from @", "unfollow @"]
  "block|ban": ["屏蔽@", "拉黑@", "封禁@", "拦截@", "block @", "ban @", "把@拉黑", "禁止@访问", "别让@再来烦我",
    "把@加入黑名单", "把@禁了", "blacklist @", "keep @ out", "cut off access for @"]
  "allow|unblock|grant|permit": ["允许@", "解除屏蔽@", "给@授权", "放行@", "allow @", "unblock @", "grant @",
    "把@放出来", "把@加入白名单", "准许@访问", "给@开权限", "把@移出黑名单", "whitelist @", "let @ through",
    "give @ permission"]
  "favorite|favourite|like|star|bookmark": ["收藏@", "给@点赞", "我喜欢这个@", "给@加星", "add @ to favorites",
    "like @", "bookmark @", "加入收藏", "这首好听收藏一下", "把@放进收藏夹", "点个红心", "标记为喜欢", "star @",
    "I love this one", "favorite @"]
  "archive|archived": ["归档@", "把@存档", "封存@", "archive @", "file @ away"]
  "submit|submitted": ["提交@", "把@交上去", "上报@", "submit @", "hand in @"]
  "confirm|confirmed|acknowledge|ack": ["确认@", "@没问题", "@我知道了", "已确认的@", "confirm @", "acknowledge @",
    "确定", "确认一下@", "@已收到", "就这么定了", "@确认无误", "yes, confirm", "that's correct, go ahead",
    "mark @ as acknowledged"]
  "assign|allocate": ["分配@", "把@派给#", "指派@", "@交给#处理", "assign @ to #", "hand @ over to #"]
  "complete|completed|done|finish|finished": ["完成@", "@做完了", "@搞定了", "已完成的@", "mark @ as done",
    "finish @", "completed @"]
  "publish|post|deploy|release": ["发布@", "把@上线", "部署@", "发表@", "publish @", "deploy @", "make @ live"]
  "pay|payment": ["支付@", "付款", "给@结账", "缴@", "pay @", "settle @"]
  "refund|refunded": ["退款", "给@退钱", "已退款的@", "refund @", "get my money back"]
  "track|trace": ["跟踪@", "@到哪了", "追踪@", "track @", "where is my @ now"]
  "sort|sort by|order by": ["给@排序", "按@排", "@排一下顺序", "sort by @", "put @ in order"]
  "filter": ["筛选@", "只看@", "过滤@", "filter by @", "only show @"]
  "count|stats|statistics": ["统计@", "有多少@", "数一下@", "@一共几个", "count @", "how many @", "@ statistics"]
  "summary|summarize|overview": ["总结@", "@汇总", "@概况", "@的摘要", "summarize @", "overview of @"]
  "compare|diff": ["对比@", "比较一下@", "@有什么不同", "compare @", "how do @ differ"]
  "convert|transform": ["转换@", "把@转成#", "@换算成#", "convert @ to #", "turn @ into #"]
  "translate": ["翻译@", "把@译成#", "@用#怎么说", "translate @", "how do you say @ in #"]
  "merge|combine": ["合并@", "把@合到一起", "拼接@", "merge @", "combine @"]
  "compress|zip": ["压缩@", "把@打包", "@打个压缩包", "compress @", "zip up @"]
  "extract|unzip|decompress": ["解压@", "提取@", "把@抽出来", "extract @", "unzip @"]
  "test|diagnose|verify|validate": ["测试@", "检测@", "诊断@", "校验@", "@有没有问题", "test @", "verify @",
    "troubleshoot @", "测一下@", "给@做个自检", "试试@好不好使", "排查一下@", "@哪里出毛病了", "run a test on @",
    "diagnose @", "see if @ works"]
  "calibrate": ["校准@", "标定@", "@不准了", "calibrate @", "@ is reading wrong", "校正@", "给@校个准", "@重新标定",
    "@有偏差", "@零点漂了", "校一下@", "recalibrate @", "run a calibration", "@ has drifted"]
  "select|choose|use|apply": ["选择@", "就用@", "选中@", "应用@", "select @", "pick @", "use @", "选第#个",
    "就要第#个", "用第#个@", "第#个吧", "挑第#项", "就选@了", "choose @", "pick number #", "select option #",
    "I'll take number #", "go with @"]
  "info|information|detail|details|describe": ["@详情", "@的详细信息", "介绍一下@", "@的具体情况", "details of @",
    "tell me about @", "@ info", "@是什么型号", "看下@的资料", "@的参数", "@的基本信息", "详细说说@", "describe @",
    "more details on @", "what are the specs of @"]
  "help": ["@怎么用", "@帮助", "@使用说明", "how do I use @", "help with @", "教我用@", "@能干什么", "@不会用",
    "@有哪些功能", "@怎么操作", "看看@的说明书", "what can @ do", "show me how @ works", "instructions for @"]
  "volume max|volume maximum": ["声音开到最大", "音量拉满", "最大声", "能多响就多响", "声音顶满", "full volume",
    "as loud as it goes", "full blast"]
  "volume min|volume minimum": ["声音调到最小", "音量最低", "最小声", "留一点点声音就行", "声音压到最轻",
    "lowest volume", "as quiet as it goes", "barely audible please"]
  "volume status|volume get": ["现在声音多大", "音量几格", "音量是多少", "是不是静音了", "声音开了多大",
    "how loud is it", "what's the volume at", "am I muted"]
  "volume set": ["音量#", "声音开到#", "声音给我#", "音量改成#", "声音放到#", "volume #", "sound at #",
    "put the volume on #"]
  "brightness max|brightness maximum": ["最亮", "亮度拉满", "调到最亮", "能多亮就多亮", "开到最亮", "full brightness",
    "as bright as it goes", "brightest setting"]
  "brightness min|brightness minimum": ["最暗", "亮度降到底", "调到最暗", "能多暗就多暗", "留一点点光就行",
    "lowest brightness", "as dim as it goes", "dimmest setting"]
  "brightness status|brightness get": ["现在多亮", "亮度几格", "亮度是多少", "是不是已经最亮了", "亮度开了多少",
    "how bright is it", "what's the brightness at", "is it at full brightness"]
  "brightness set": ["亮度#", "亮度给到#", "调成#的亮度", "亮度开到#", "亮度改#", "brightness #",
    "# brightness please", "put the brightness on #"]
  "screen off|display off|monitor off": ["熄屏", "息屏", "关屏", "把屏幕灭了", "屏幕别亮着", "让屏幕黑掉",
    "只关屏幕不关机", "blank the screen", "screen off", "make the screen go black", "put the display to sleep"]
  "screen on|display on|monitor on|screen wake": ["亮屏", "点亮屏幕", "屏幕亮起来", "唤醒屏幕", "开屏",
    "把黑着的屏叫醒", "wake the screen", "screen on", "light up the display"]
  "screen lock|computer lock|system lock|power lock": ["锁屏", "锁一下电脑", "我走开一下锁个屏", "别让人动我电脑",
    "回到锁屏界面", "把屏锁了", "lock my screen", "lock the computer", "I'm stepping away, lock it"]
  "screen record": ["录屏", "录个屏", "把我的操作录下来", "开始屏幕录制", "录一段屏幕", "record my screen",
    "start a screen recording", "capture a video of the screen"]
  "screen rotate|display rotate": ["转屏", "屏幕横过来", "屏幕竖过来", "画面倒了", "屏幕方向不对",
    "turn the screen sideways", "my display is upside down", "change the screen orientation"]
  "battery status|battery get|battery check|power status": ["还有多少电", "电还够吗", "快没电了吗", "还能撑多久",
    "充满了没", "在充电吗", "剩几格电", "电量多少", "how much battery is left", "am I running low on battery",
    "is it charging", "how long will the battery last"]
  "eco on|power saver on|power saving on": ["省点电", "开省电模式", "电不多了省着用", "让电池多撑一会", "节能一点",
    "save some battery", "go into low power mode", "make the battery last"]
  "wifi on|wlan on|wifi enable": ["开WiFi", "把无线打开", "我要用无线上网", "无线网开一下", "WiFi开起来", "wifi on",
    "I need wifi", "get the wireless back on"]
  "wifi off|wlan off|wifi disable": ["关WiFi", "把无线关了", "不用无线了", "无线网掐掉", "WiFi先关着", "wifi off",
    "kill the wireless", "I'm done with wifi"]
  "wifi status|wlan status": ["连的哪个WiFi", "WiFi连上没", "无线信号怎么样", "WiFi是不是掉了", "信号几格",
    "which wifi am I on", "am I on wifi", "how strong is the wifi signal"]
  "wifi scan|wlan scan": ["附近有什么WiFi", "搜一下无线网", "有哪些网能连", "找找WiFi信号", "这儿有WiFi吗",
    "what networks are nearby", "any wifi around here", "look for wireless networks"]
  "network status|internet status|network check": ["有网吗", "是不是断网了", "网通不通", "怎么上不了网", "网络正常不",
    "网好卡看看咋回事", "am I online", "is the internet down", "why won't anything load"]
  "bluetooth status": ["蓝牙连着谁", "蓝牙开没开", "耳机连上了吗", "蓝牙连了几个设备", "蓝牙是不是断了",
    "what's connected over bluetooth", "are my earbuds connected", "is bluetooth up"]
  "bluetooth connect": ["连耳机", "连上我的音箱", "蓝牙连一下", "把蓝牙耳机接上", "连回上次那个蓝牙",
    "connect my earbuds", "hook up the bluetooth speaker", "reconnect my headphones"]
  "hotspot on|hotspot enable": ["开热点", "分点网给别人", "把流量共享出去", "让电脑蹭一下网", "开个热点给我用",
    "share my connection", "start tethering", "let my laptop use my data"]
  "dnd on|do not disturb on|notification off|notifications off": ["别打扰我", "我要专心一会", "别弹消息了",
    "通知烦死了", "开会了别提醒", "让我清静会儿", "don't disturb me", "hold my notifications", "I need to focus",
    "no more pop-ups"]
  "dnd off|do not disturb off|notification on|notifications on": ["可以打扰我了", "恢复消息提醒", "退出勿扰",
    "忙完了通知开回来", "有消息照常提醒", "let notifications through again", "I'm available again", "end focus time"]
  "night on|night mode on|night light on": ["开护眼", "蓝光太强了", "屏幕调暖一点", "晚上看着伤眼", "过滤一下蓝光",
    "cut the blue light", "make the screen easier on my eyes", "warm up the screen colors"]
  "flashlight on|torch on": ["开手电", "照个亮", "打个手电筒", "太黑了照一下", "手电亮起来", "torch on",
    "I need a flashlight", "shine a light"]
  "flashlight off|torch off": ["关手电", "不用照了", "手电灭了吧", "手电筒还亮着呢", "把手电收了", "torch off",
    "kill the flashlight", "I'm done with the torch"]
  "mic off|mic mute|microphone off|microphone mute": ["闭麦", "关麦", "把我静音", "别让他们听到我", "话筒先掐了",
    "mute me", "cut my mic", "don't let them hear me"]
  "mic on|mic unmute|microphone on|microphone unmute": ["开麦", "我要发言", "他们听不到我", "把我的麦打开",
    "解除闭麦", "unmute me", "they can't hear me", "open my mic"]
  "camera off|webcam off": ["关摄像头", "别拍我", "我不想露脸", "把镜头关了", "停止视频画面", "stop my video",
    "I don't want to be seen", "camera off"]
  "camera capture|camera snapshot|photo capture": ["拍照", "拍一张", "给我照个相", "来张自拍", "抓拍一下",
    "take a picture", "snap a photo", "take a selfie"]
  "disk status|storage status|disk check": ["还剩多少空间", "硬盘满了吗", "还存得下吗", "磁盘用了多少", "空间够不够",
    "how much space is left", "is my drive full", "am I running out of storage"]
  "disk clean|storage clean|cache clear": ["清理垃圾", "腾点空间", "硬盘快满了清一清", "清下缓存", "把临时文件清了",
    "free up some space", "clear out the junk", "get rid of temp files"]
  "cpu status|memory status|system status": ["电脑怎么这么卡", "占用高不高", "负载多少", "什么在占资源",
    "机器跑得动吗", "why is my computer so slow", "how heavy is the load", "what's eating my resources"]
  "font up|font increase": ["字大一点", "字太小看不清", "字号加大", "把字放大", "看字太费劲", "bigger text",
    "the text is too small", "I can't read this tiny print"]
  "font down|font decrease": ["字小一点", "字太大了", "字号减小", "把字缩小", "字大得一屏放不下", "smaller text",
    "the text is huge", "shrink the letters"]
  "wallpaper next|wallpaper change|wallpaper switch": ["下一张", "换张壁纸", "这壁纸看腻了", "桌面换个图", "来张新背景",
    "这张壁纸不好看", "new wallpaper please", "I'm bored of this background", "give me another desktop picture"]
  "phone find|phone locate": ["我手机呢", "手机找不到了", "让手机响一下", "手机放哪了", "帮我找手机",
    "where's my phone", "make my phone ring", "I lost my phone"]
  "alarm set|alarm add|alarm create": ["定个闹钟", "#叫我起床", "明早叫醒我", "上个#的闹铃", "到#喊我起来",
    "wake me up at #", "I need an alarm", "get me up in the morning"]
  "alarm stop|alarm off": ["别闹了", "闹铃别响了", "我醒了", "把闹钟按掉", "知道了别叫了", "I'm up", "stop ringing",
    "shut that alarm up"]
  "timer start|timer set": ["倒计时#", "计时#", "帮我掐个表", "#后叫我", "开始计时", "count down #", "timer for #",
    "start the countdown"]
  "timer status|timer get": ["还剩几分钟", "时间到了没", "还有多久响", "倒计时走到哪了", "计了多久了",
    "how much time is left", "is the timer done", "how long until it goes off"]
  "music play|song play": ["放首歌", "来点音乐", "想听歌了", "随便放点什么听", "太安静了来点歌", "music please",
    "put some tunes on", "I feel like some music"]
  "music next|song next|playback next|player next|media next": ["下一首", "下一首", "切歌", "换一首", "这首不好听", "切了这首", "听腻了",
    "下一曲", "不想听这个", "next track", "I don't like this song", "play something else"]
  "music previous|music prev|song previous|playback prev|playback previous|player previous|media previous": ["上一首", "上一首", "上一曲",
    "还是刚才那首好听", "退回前一首", "切过头了", "放回前面那首", "previous track", "back one song",
    "play the one before this"]
  "music pause|playback pause|player pause|media pause|video pause": ["先别播了", "我接个电话停一下", "按个暂停",
    "停一下待会再看", "等我一下先暂停", "hit pause", "pause it for a sec", "hang on, pause that"]
  "music stop|playback stop|player stop|media stop|video stop": ["不听了", "不看了", "别播了", "到这儿吧不放了",
    "停止播放", "stop playing", "I'm done listening", "enough of that"]
  "music status|song status|playback status|player status|media status": ["这是什么歌", "现在放的啥", "谁唱的",
    "播到哪了", "这首叫什么", "还有多久放完", "what's playing", "who sings this", "what song is this",
    "how far in are we"]
  "playlist add|queue add": ["加到歌单", "排到后面放", "这首加进列表", "待会放这个", "放进播放队列", "queue this up",
    "put this on my playlist", "play this one later"]
  "playlist list|queue list|playlist show": ["歌单里有啥", "后面还有什么歌", "接下来放什么", "看看播放队列",
    "列表里有几首", "what's in the queue", "what's coming up", "show me my playlist"]
  "subtitle on|subtitles on": ["上字幕", "听不懂开个字幕", "怎么没字幕", "把字幕调出来", "我要看字幕",
    "captions please", "put the subs on", "I need subtitles"]
  "subtitle off|subtitles off": ["不要字幕", "字幕挡画面了", "把字幕去了", "字幕碍眼", "不用看字幕",
    "lose the subtitles", "no captions", "the subs are in the way"]
  "channel next|channel up|tv next": ["换台", "下一个台", "这台没意思", "看看别的台", "频道加一",
    "change the channel", "channel up", "see what else is on"]
  "channel previous|channel prev|channel down|tv previous": ["上一个台", "换回刚才的台", "退一个频道", "频道减一",
    "还是前面那个台", "channel down", "back one channel", "go to the channel before"]
  "tv on|television on": ["开电视", "我想看电视", "看会儿电视", "电视开一下", "电视打开看看", "telly on",
    "I want to watch TV", "let's watch some TV"]
  "tv off|television off": ["关电视", "电视不看了", "电视没人看", "电视别放了", "电视还开着呢关了吧", "telly off",
    "nobody's watching the TV", "I'm done watching TV"]
  "light on|lights on|lamp on|lighting on": ["开灯", "把灯点上", "屋里太黑了", "黑乎乎的啥也看不见", "来点光",
    "天黑了", "亮灯", "lights on", "it's dark in here", "I can't see a thing", "give me some light"]
  "light off|lights off|lamp off|lighting off": ["关灯", "熄灯", "灯灭了吧", "要睡了把灯熄了", "天亮了不用灯了",
    "灯别亮着", "lights out", "kill the lights", "lights off, I'm going to bed"]
  "light status|lights status|lamp status": ["灯关了没", "灯还亮着吗", "哪些灯开着", "是不是忘关灯了",
    "灯现在什么状态", "did I leave the lights on", "which lights are on", "are the lights still on"]
  "temperature up|temp up|temperature increase|thermostat up|ac up": ["有点冷", "调高#度", "升#度", "再暖和点",
    "冻得慌", "温度高点", "手脚冰凉", "make it warmer", "it's chilly in here", "up # degrees", "I'm freezing"]
  "temperature down|temp down|temperature decrease|thermostat down|ac down": ["有点热", "调低#度", "降#度",
    "再凉快点", "热得冒汗", "温度低点", "不够凉", "make it cooler", "it's too warm in here", "down # degrees",
    "I'm sweating"]
  "temperature set|temp set|thermostat set|ac set": ["调到#度", "开#度", "#度就行", "温度打到#", "保持#度",
    "make it # degrees", "# degrees please", "hold it at # degrees"]
  "temperature status|temperature get|temp status|thermostat status": ["现在几度", "屋里多少度", "温度多高",
    "室温多少", "里面热不热", "how warm is it in here", "what's the temp", "how many degrees is it"]
  "ac on|air conditioner on|hvac on": ["开空调", "吹会儿空调", "空调开起来", "热得受不了开空调", "没空调待不住",
    "AC on", "get the aircon going", "I need some air conditioning"]
  "ac off|air conditioner off|hvac off": ["关空调", "空调别吹了", "不用空调了", "空调吹得头疼", "空调歇会儿",
    "AC off", "enough air conditioning", "kill the aircon"]
  "fan on": ["开风扇", "吹吹风", "来点风", "电扇转起来", "一点风都没有", "get the fan going", "I need a breeze",
    "fan on"]
  "fan off": ["关风扇", "别吹了", "不要风了", "电扇别转了", "风扇歇了吧", "stop blowing", "no more breeze", "fan off"]
  "fan up|fan increase|fan speed up": ["风大点", "风太小了", "风加一档", "吹猛一点", "感觉不到风", "more air",
    "blow harder", "the fan is too weak"]
  "fan down|fan decrease|fan speed down": ["风小点", "风太大了", "风减一档", "吹得太猛了", "风柔和一点", "less air",
    "a gentler breeze", "the fan is too strong"]
  "humidifier on|humidity up": ["太干了", "加加湿", "空气好干燥", "干得嗓子疼", "开加湿", "the air is too dry",
    "add some moisture", "start humidifying"]
  "purifier on|air purifier on": ["净化一下空气", "空气太差了", "屋里有烟味", "灰尘好大", "开净化", "clean the air",
    "the air is bad in here", "it smells smoky"]
  "curtain open|curtains open|blinds open": ["拉开窗帘", "让阳光进来", "帘子拉开", "透点光进来", "我想看看外面",
    "卷帘升上去", "let the sun in", "raise the blinds", "pull back the curtains"]
  "curtain close|curtains close|blinds close": ["拉上窗帘", "太晒了", "遮一下光", "帘子放下来", "外面能看到屋里",
    "阳光太刺眼", "block out the sun", "lower the blinds", "pull the curtains shut"]
  "window open|windows open": ["开窗", "开窗透透气", "窗户留条缝", "把车窗摇下来", "降下车窗", "roll down the window",
    "crack a window", "let some air in"]
  "window close|windows close": ["关窗", "雨飘进来了", "风灌进来了", "把车窗摇上去", "升起车窗", "外面太吵关上窗",
    "roll up the window", "rain is getting in", "there's a draft"]
  "door lock": ["锁门", "把门反锁", "门锁好", "我出门了锁上", "睡前把门锁了", "落锁", "lock up", "bolt the door",
    "lock up behind me"]
  "door unlock": ["开门锁", "让我进去", "我没带钥匙", "给客人开个锁", "门别锁着了", "I'm locked out", "let them in",
    "unbolt the door"]
  "door status|lock status": ["门锁了没", "门关好了吗", "我是不是忘锁门了", "门还开着吗", "锁上了吧",
    "did I lock the door", "is the door shut", "are we locked up"]
  "garage open|gate open": ["开闸", "抬杆", "我到门口了开一下", "让车进来", "把门升起来", "I'm pulling in, open up",
    "let the car in", "raise the barrier"]
  "vacuum start|vacuum on|vacuum clean": ["扫地", "地脏了", "把地扫一遍", "吸吸尘", "地上全是头发", "扫地机出来干活",
    "do the floors", "the floor is dirty", "start vacuuming"]
  "vacuum stop|vacuum off": ["别扫了", "不用扫地了", "扫地机停下", "扫地机太吵了", "今天就扫到这", "stop vacuuming",
    "quit cleaning", "that's enough sweeping"]
  "vacuum dock|vacuum charge|vacuum return": ["回基站", "扫地机回家", "扫完回去吧", "回充电座", "让它自己回去充",
    "send the robot home", "return to base", "go and recharge"]
  "washer start|washing machine start": ["洗衣服", "开始洗吧", "衣服放好了开洗", "把这桶衣服洗了", "洗衣机转起来",
    "do the laundry", "start the wash", "run a load"]
  "washer status|washing machine status": ["衣服洗好了吗", "还要洗多久", "洗到哪一步了", "甩干了没", "能晾衣服了吗",
    "is the laundry done", "how long is left on the wash", "has the cycle finished"]
  "water heater on|boiler on": ["烧点洗澡水", "我要洗澡了", "没热水了", "把热水烧上", "水不够热", "heat up the water",
    "I'm about to shower", "there's no hot water"]
  "sprinkler on|sprinkler start|irrigation on|irrigation start": ["浇水", "浇浇花", "草坪该浇了", "土太干了",
    "浇#的水", "water the lawn", "the plants need water", "start watering"]
  "engine start|car start|engine on": ["点火", "打火", "把车发动", "先热热车", "把车打着", "start her up",
    "warm up the car", "turn on the ignition"]
  "engine stop|car stop|engine off": ["熄火", "把火熄了", "到了熄火吧", "别怠速了", "发动机停了吧", "cut the engine",
    "turn off the ignition", "stop idling"]
  "car lock|vehicle lock": ["锁车", "把车锁好", "车忘锁了", "车门都锁上", "下车了锁一下", "lock up the car",
    "I forgot to lock the car", "lock all the car doors"]
  "car find|car locate|vehicle locate": ["我车停哪了", "找不到车了", "寻车", "闪灯鸣笛找车", "车在什么位置",
    "where did I park", "I can't find my car", "locate my vehicle"]
  "trunk open|tailgate open": ["开后备箱", "我要放行李", "尾门抬起来", "开下尾箱", "后备箱弹开", "pop the trunk",
    "open the boot", "I need to load my bags"]
  "seat heat|seat heating": ["座椅加热", "座位太凉了", "屁股冷", "把座椅弄暖和", "暖一下座位", "warm my seat",
    "the seat is cold", "heated seats on"]
  "wiper on|wipers on|wiper start": ["开雨刮", "刮一下玻璃", "雨大看不清路", "雨刷动起来", "下雨了刮一刮",
    "wipers on", "wipe the windshield", "I can't see through the rain"]
  "fuel status|fuel get|fuel check": ["还有多少油", "油够不够", "还能跑多远", "要加油了吗", "续航剩多少",
    "how much gas is left", "do I need to fill up", "what's my range"]
  "tire status|tire check|tyre status": ["胎压正常吗", "轮胎是不是亏气", "胎压多少", "要不要打气", "轮胎漏气了吗",
    "are my tires okay", "is a tire low", "what's the tire pressure"]
  "printer status|printer check": ["打印机能用吗", "怎么打不出来", "是不是卡纸了", "还有纸吗", "打完了没",
    "is the printer working", "why isn't it printing", "is there a paper jam"]
  "printer cancel|print cancel|printer stop": ["别打了", "打错了快停", "取消打印", "这份不印了", "把打印任务撤了",
    "stop printing", "I printed the wrong thing", "kill the print job"]
  "toner status|ink status|toner check|ink check": ["还有墨吗", "碳粉剩多少", "该换墨盒了吗", "硒鼓还能用多久",
    "是不是没墨了", "how much ink is left", "is the toner low", "do we need a new cartridge"]
  "document scan|scanner start|scanner scan": ["扫描一下这份文件", "扫成电子版", "把这几页扫进电脑", "扫个件",
    "扫成PDF", "scan this page", "make a digital copy", "scan it to PDF"]
  "projector on": ["开投影", "要放幻灯片了", "投影打起来", "准备投影开会", "投影仪点亮", "fire up the projector",
    "I need to present", "get the projector going"]
  "machine start|equipment start|line start": ["开机生产", "开工", "开线", "机器转起来", "可以投产了",
    "start production", "get the line running", "bring the machine online"]
  "machine stop|equipment stop|line stop": ["停机", "停线", "收工停机器", "先别生产了", "停机检修", "halt production",
    "stop the line", "take the machine offline"]
  "machine status|equipment status|line status": ["机器在转吗", "产线正常吗", "有没有报故障", "设备是不是停了",
    "现在工况怎么样", "is the line running", "any faults on the machine", "is the equipment up"]
  "emergency stop|estop|e stop": ["急停", "紧急停机", "出事了快停", "马上全部停下", "拍急停", "e-stop",
    "stop everything now", "hit the emergency stop"]
  "pump on|pump start": ["开泵", "起泵", "开始抽水", "把水打上去", "泵转起来", "start pumping", "run the pump",
    "get the pump going"]
  "pump off|pump stop": ["停泵", "关泵", "别抽了", "水够了停泵", "泵歇一下", "stop pumping", "cut the pump",
    "that's enough pumping"]
  "valve open|valve on": ["开阀", "放水", "把阀门拧开", "通气", "阀门开到#", "let it flow", "open up the flow",
    "crack the valve open"]
  "valve close|valve off": ["关阀", "把水断了", "阀门拧紧", "漏了快关阀", "切断管路", "shut off the flow",
    "cut the supply", "it's leaking, shut the valve"]
  "conveyor start|conveyor on": ["开传送带", "皮带转起来", "开始送料", "输送线走起来", "让皮带走", "run the belt",
    "get the belt moving", "start feeding"]
  "conveyor stop|conveyor off": ["停皮带", "别送料了", "卡料了快停", "输送线停一下", "传送带别走了", "stop the belt",
    "hold the conveyor", "the belt is jammed, stop it"]
  "pressure up|pressure increase": ["加压", "压力不够", "升压", "再打点压", "压力加#", "pressurize it",
    "build more pressure", "pressure is running low"]
  "pressure down|pressure decrease": ["泄压", "减压", "超压了", "放掉点压力", "压力降#", "relieve the pressure",
    "bleed off some pressure", "it's over pressure"]
  "alarm acknowledge|alarm ack|alert acknowledge|alert ack": ["报警我知道了", "确认告警", "这条告警收到", "消警",
    "告警已经有人看了", "ack the alert", "I've seen the alarm", "we're on that alert"]
  "usage|consumption": ["@用量", "用了多少@", "查一下@用量", "@消耗了多少", "@使用情况", "用@量", "@ usage",
    "how much @ did we use", "show @ consumption"]
things:
  "volume|vol|loudness": ["音量", "声音", "响度", "声音大小", "volume", "sound level", "loudness", "声儿", "声量"]
  "brightness|backlight": ["亮度", "背光", "明暗", "屏幕亮度", "brightness", "backlight", "light level"]
  "wifi|wi fi|wlan|wireless": ["无线网", "无线网络", "WiFi", "无线", "wifi", "wi-fi", "wireless", "无线连接", "wlan"]
  "bluetooth|bt": ["蓝牙", "蓝牙设备", "bluetooth"]
  "network|net|internet": ["网络", "网", "互联网", "联网", "network", "internet", "connection", "网路", "上网",
    "宽带"]
  "hotspot|tethering": ["热点", "个人热点", "网络共享", "hotspot", "tethering", "手机热点", "personal hotspot"]
  "ssid": ["网络名称", "无线名", "WiFi名字", "network name", "wifi name"]
  "ethernet|wired|lan": ["有线网", "以太网", "网线", "局域网", "ethernet", "wired network"]
  "vpn|proxy": ["代理", "虚拟专用网", "vpn", "proxy"]
  "cellular|mobile data": ["移动数据", "流量", "蜂窝网络", "mobile data", "cellular", "数据流量", "手机网络",
    "data connection"]
  "airplane|airplane mode|flight mode": ["飞行模式", "航空模式", "airplane mode", "flight mode"]
  "dnd|do not disturb": ["勿扰", "免打扰", "别打扰我", "do not disturb", "focus mode", "勿扰模式", "专注模式", "dnd"]
  "screen": ["屏幕", "屏", "画面", "screen", "display", "荧幕", "电脑屏"]
  "display|monitor": ["显示器", "显示屏", "屏幕", "display", "monitor", "screen"]
  "resolution": ["分辨率", "清晰度", "resolution", "screen size"]
  "theme|appearance|skin": ["主题", "外观", "皮肤", "配色", "theme", "look", "appearance"]
  "night|night mode|night light": ["夜间模式", "护眼模式", "夜灯", "night mode", "blue light filter"]
  "wallpaper|background": ["壁纸", "桌面背景", "墙纸", "背景图", "wallpaper", "desktop background", "桌面图片",
    "桌布"]
  "font": ["字体", "字号", "文字大小", "font", "typeface", "text size"]
  "battery": ["电池", "电量", "剩余电量", "还有多少电", "battery", "charge level", "battery life", "电池电量", "余电",
    "battery level"]
  "power": ["电源", "供电", "功率", "电脑", "power", "power supply", "computer"]
  "computer|pc|system|host": ["电脑", "计算机", "系统", "主机", "本机", "笔记本", "computer", "pc", "laptop",
    "system", "台式机", "本子"]
  "device|equipment|machine": ["设备", "机器", "装置", "机台", "device", "machine", "equipment"]
  "phone|mobile|telephone": ["手机", "电话", "手机号", "phone", "mobile", "phone number"]
  "cpu|processor": ["处理器", "CPU占用", "cpu", "processor"]
  "memory|ram": ["内存", "运存", "memory", "ram"]
  "disk|storage|drive": ["磁盘", "硬盘", "存储空间", "disk", "storage", "drive space"]
  "app|application|program|process": ["应用", "程序", "软件", "进程", "app", "program", "software", "process", "APP",
    "应用程序", "application"]
  "keyboard": ["键盘", "按键", "keyboard", "keys"]
  "mouse|touchpad|cursor": ["鼠标", "触控板", "光标", "mouse", "trackpad", "pointer"]
  "microphone|mic": ["麦克风", "话筒", "麦", "microphone", "mic"]
  "speaker|speakers": ["扬声器", "音箱", "喇叭", "外放", "speaker", "loudspeaker", "音响", "speakers"]
  "headphones|headset|earphones": ["耳机", "耳麦", "headphones", "earbuds", "headset", "蓝牙耳机", "earphones"]
  "camera|webcam": ["摄像头", "相机", "监控", "camera", "webcam", "镜头", "照相机", "cam"]
  "notification|notifications": ["通知", "消息提醒", "推送", "notifications", "pop-ups", "弹窗", "通知消息"]
  "eco|power saver|power saving": ["省电", "节能", "经济模式", "低功耗", "eco", "battery saver", "energy saving",
    "省电模式", "节电", "low power"]
  "performance|turbo|boost": ["高性能", "性能", "强劲", "强力", "performance", "turbo", "性能模式", "火力全开",
    "high performance"]
  "balanced|normal|standard": ["均衡", "标准", "正常", "普通", "balanced", "normal", "regular"]
  "quiet|silent": ["安静", "无声", "静音模式", "quiet", "silent"]
  "mode|profile|preset": ["模式", "方案", "预设", "mode", "profile", "preset"]
  "playlist|queue": ["播放列表", "歌单", "队列", "playlist", "queue", "播放队列", "曲目列表", "play queue"]
  "playback|player|media": ["播放", "播放器", "媒体", "playback", "player", "media"]
  "music|song|songs": ["音乐", "歌", "歌曲", "曲子", "music", "song", "track", "tune", "曲目", "歌儿"]
  "artist|singer": ["歌手", "艺人", "演唱者", "artist", "singer", "band"]
  "album": ["专辑", "唱片", "相册", "album", "record"]
  "video|movie|film": ["视频", "电影", "影片", "片子", "video", "movie", "clip", "录像", "film"]
  "audio|sound": ["音频", "声音", "音效", "audio", "sound"]
  "subtitle|subtitles|caption": ["字幕", "说明文字", "subtitles", "captions"]
  "channel|station|radio": ["频道", "电台", "广播", "渠道", "channel", "station", "radio"]
  "tv|television": ["电视", "电视机", "tv", "television", "telly", "彩电", "大电视"]
  "image|photo|picture": ["图片", "照片", "图像", "图", "image", "photo", "picture", "相片", "pic"]
  "rate|speed": ["速度", "倍速", "速率", "快慢", "speed", "rate", "pace"]
  "position|progress|offset": ["位置", "进度", "偏移", "position", "progress", "offset"]
  "location|place|gps": ["位置", "地点", "定位", "地方", "在哪", "location", "place", "where", "方位", "所在地"]
  "address": ["地址", "住址", "address", "street address"]
  "city|region|area": ["城市", "地区", "区域", "city", "town", "region"]
  "destination|target|dest": ["目的地", "目标", "终点", "destination", "target"]
  "source|origin|src": ["来源", "起点", "出发地", "源", "source", "origin", "starting point"]
  "weather|forecast": ["天气", "天气预报", "会不会下雨", "weather", "forecast", "天气情况", "气象"]
  "temperature|temp": ["温度", "气温", "几度", "冷热", "temperature", "how warm", "degrees", "室温", "多少度", "temp"]
  "humidity": ["湿度", "潮湿程度", "humidity", "moisture"]
  "pressure": ["压力", "气压", "压强", "pressure"]
  "fan|fan speed": ["风扇", "电扇", "风速", "风量", "风机", "fan", "blower", "airflow", "电风扇", "吊扇", "风力"]
  "ac|air conditioner|hvac|climate|thermostat": ["空调", "冷气", "温控器", "暖气", "air conditioning", "AC",
    "thermostat", "空调机", "冷气机", "aircon", "air conditioner"]
  "lamp|lights|lighting": ["灯", "灯光", "照明", "电灯", "lamp", "lights", "lighting", "台灯", "灯泡", "灯具",
    "light bulb"]
  "window|windows": ["窗户", "窗", "车窗", "窗口", "window", "窗子"]
  "door|gate": ["门", "房门", "车门", "大门", "door", "gate", "家门", "入户门"]
  "curtain|curtains|blinds": ["窗帘", "百叶窗", "卷帘", "curtains", "blinds", "shades", "帘子", "遮光帘", "drapes"]
  "plug|socket|outlet": ["插座", "插头", "插排", "plug", "socket", "outlet", "排插", "插线板", "power strip"]
  "vacuum": ["扫地机", "扫地机器人", "吸尘器", "vacuum", "robot cleaner", "扫拖机器人", "robot vacuum", "hoover"]
  "sensor": ["传感器", "感应器", "探头", "sensor", "detector"]
  "room|zone": ["房间", "屋子", "分区", "room", "zone"]
  "living room": ["客厅", "起居室", "living room", "lounge", "厅里", "sitting room"]
  "bedroom": ["卧室", "睡房", "主卧", "bedroom", "卧房", "睡觉那屋"]
  "kitchen": ["厨房", "灶间", "kitchen"]
  "bathroom": ["卫生间", "浴室", "洗手间", "厕所", "bathroom", "toilet", "卫浴", "restroom", "washroom"]
  "home": ["家", "家里", "主页", "home", "house"]
  "office|work": ["办公室", "公司", "单位", "工作", "office", "work"]
  "car|vehicle": ["车", "汽车", "车辆", "car", "vehicle", "车子", "轿车"]
  "seat": ["座椅", "座位", "seat", "chair", "座儿", "椅子"]
  "trunk|tailgate": ["后备箱", "尾门", "trunk", "boot", "尾箱", "行李箱", "tailgate"]
  "engine|motor": ["发动机", "引擎", "电机", "马达", "engine", "motor"]
  "fuel|gas": ["油量", "燃油", "汽油", "燃气", "fuel", "gas", "petrol"]
  "file|files|filename": ["文件", "文件名", "档案", "file", "file name"]
  "directory|folder|dir": ["目录", "文件夹", "folder", "directory", "资料夹", "dir"]
  "path": ["路径", "文件位置", "path", "file location"]
  "document|doc": ["文档", "文稿", "资料", "document", "doc"]
  "page": ["页", "页码", "页面", "第几页", "page", "page number"]
  "index|id|identifier|number": ["编号", "序号", "第几个", "号码", "单号", "id", "number", "index"]
  "name|title": ["名称", "名字", "标题", "叫什么", "name", "title", "called"]
  "password|passcode|pin|pwd": ["密码", "口令", "password", "passcode", "pin", "密钥", "通行码"]
  "user|username|account": ["用户", "账号", "用户名", "账户", "user", "account", "username", "帐号", "使用者"]
  "url|link|website": ["网址", "链接", "网站", "url", "link", "web address"]
  "text|content|body": ["文本", "内容", "正文", "文字", "text", "content"]
  "keyword|keywords|term": ["关键词", "关键字", "搜索词", "keyword", "search term"]
  "message|sms|msg": ["消息", "短信", "信息", "留言", "message", "text message"]
  "email|mail": ["邮件", "邮箱", "电子邮件", "email", "mail", "电邮", "e-mail"]
  "contact|contacts|recipient": ["联系人", "通讯录", "收件人", "contact", "address book", "recipient", "电话簿",
    "phone book"]
  "calendar|agenda": ["日历", "日程", "行程", "calendar", "agenda", "日程表", "行事历", "diary"]
  "event|meeting|appointment": ["会议", "活动", "事件", "约会", "event", "meeting", "appointment", "开会", "例会"]
  "alarm|alert": ["闹钟", "闹铃", "报警", "告警", "alarm", "alert", "警报", "alarm clock"]
  "timer|countdown": ["计时器", "倒计时", "定时器", "timer", "countdown"]
  "task|todo|job": ["任务", "待办", "作业", "要做的事", "task", "to-do", "job", "待办事项", "活儿", "事项"]
  "note|notes|memo|comment": ["笔记", "备注", "备忘录", "评论", "note", "memo", "comment", "便签", "记事"]
  "tag|label": ["标签", "标记", "tag", "label"]
  "category|type|kind": ["类别", "分类", "类型", "种类", "category", "type", "kind"]
  "group|team|department": ["分组", "群", "团队", "部门", "group", "team", "department"]
  "history|log|logs": ["历史", "记录", "日志", "history", "log", "past records"]
  "report": ["报告", "报表", "report", "汇报", "简报", "write-up"]
  "order|orders": ["订单", "单子", "order", "purchase"]
  "customer|client": ["客户", "顾客", "买家", "customer", "client", "客人", "甲方", "buyer"]
  "product|item|goods": ["商品", "产品", "物品", "货", "product", "item", "goods", "货品", "货物", "merchandise"]
  "inventory|stock": ["库存", "存货", "inventory", "stock", "存量", "现货", "stock on hand"]
  "invoice|bill|receipt": ["发票", "账单", "收据", "invoice", "bill", "receipt"]
  "price|cost|amount": ["价格", "金额", "费用", "多少钱", "price", "cost", "amount", "价钱", "单价", "售价"]
  "quantity|qty|limit": ["数量", "个数", "条数", "几个", "quantity", "how many", "at most", "件数", "多少个"]
  "total|sum": ["总计", "合计", "总共", "total", "sum", "altogether"]
  "average|avg|mean": ["平均", "均值", "average", "mean"]
  "level|value": ["级别", "档位", "数值", "等级", "level", "value"]
  "size": ["大小", "尺寸", "尺码", "size", "how big"]
  "duration|length": ["时长", "多久", "长度", "duration", "how long", "length"]
  "left": ["左", "左边", "左侧", "往左", "left", "left side"]
  "right": ["右", "右边", "右侧", "往右", "right", "right side"]
  "above|top|upper": ["上面", "上方", "顶部", "上边", "above", "top", "over"]
  "below|bottom|under": ["下面", "下方", "底部", "下边", "below", "bottom", "underneath"]
  "front": ["前面", "前排", "前方", "front", "in front"]
  "rear|back": ["后面", "后排", "后方", "返回", "rear", "back"]
  "center|centre|middle": ["中间", "居中", "中央", "center", "middle"]
  "horizontal|landscape": ["横向", "水平", "横屏", "horizontal", "landscape"]
  "vertical|portrait": ["纵向", "垂直", "竖屏", "vertical", "portrait"]
  "primary|main": ["主要", "主屏", "首选", "primary", "main"]
  "secondary|external": ["外接", "副屏", "外部", "次要", "external", "secondary"]
  "internal|builtin|built in": ["内置", "内部", "自带", "internal", "built-in"]
  "high": ["高", "高档", "较高", "high", "strong", "高速", "大档"]
  "low": ["低", "低档", "较低", "low", "weak", "低速", "小档"]
  "medium|mid|moderate": ["中", "中等", "中档", "适中", "medium", "moderate", "中速", "middling"]
  "auto|automatic": ["自动", "自适应", "跟随系统", "auto", "automatic", "自动模式", "automatically"]
  "manual": ["手动", "人工", "manual", "by hand"]
  "default": ["默认", "缺省", "default", "usual"]
  "all|everything": ["全部", "所有", "全都", "all", "every", "everything", "统统", "每一个"]
  "none": ["无", "没有", "都不要", "none", "nothing"]
  "color|colour": ["颜色", "色彩", "color", "colour", "彩色", "色调"]
  "red": ["红色", "红", "red"]
  "green": ["绿色", "绿", "green"]
  "blue": ["蓝色", "蓝", "blue"]
  "yellow": ["黄色", "黄", "yellow"]
  "orange": ["橙色", "橘色", "orange"]
  "purple|violet": ["紫色", "紫", "purple", "violet"]
  "pink": ["粉色", "粉红", "pink"]
  "white": ["白色", "白", "white"]
  "black": ["黑色", "黑", "black"]
  "gray|grey": ["灰色", "灰", "gray", "grey"]
  "warm": ["暖色", "暖光", "温暖", "warm", "warm white"]
  "cold": ["冷色", "冷光", "冷", "cold", "cool white"]
  "format": ["格式", "文件类型", "format", "file type"]
  "html": ["网页", "网页格式", "html", "web page"]
  "markdown|md": ["markdown格式", "md文件", "markdown", "md"]
  "xlsx|xls|excel|spreadsheet": ["表格", "电子表格", "Excel表", "excel", "spreadsheet", "workbook"]
  "csv": ["csv文件", "逗号分隔", "csv", "comma separated"]
  "pdf": ["pdf文件", "pdf文档", "pdf"]
  "json": ["json格式", "json文件", "json"]
  "docx|word": ["Word文档", "Word文件", "word document", "docx"]
  "pptx|ppt|slides": ["幻灯片", "演示文稿", "PPT", "slides", "powerpoint", "deck"]
  "txt|plain|plain text": ["纯文本", "文本文件", "plain text", "text file"]
  "language|lang|locale": ["语言", "语种", "language", "locale"]
  "zh|chinese|zh cn": ["中文", "汉语", "普通话", "简体中文", "Chinese", "Mandarin"]
  "en|english|en us": ["英文", "英语", "English"]
  "ja|japanese": ["日语", "日文", "Japanese"]
  "ko|korean": ["韩语", "韩文", "Korean"]
  "fr|french": ["法语", "法文", "French"]
  "de|german": ["德语", "德文", "German"]
  "es|spanish": ["西班牙语", "西语", "Spanish"]
  "ru|russian": ["俄语", "俄文", "Russian"]
  "priority|severity": ["优先级", "重要程度", "严重程度", "priority", "importance", "severity"]
  "urgent|critical": ["紧急", "加急", "严重", "很急", "urgent", "critical", "asap", "十万火急", "特急"]
  "pending|waiting": ["待处理", "等待中", "还没处理", "待审核", "pending", "waiting", "outstanding", "未处理", "待定"]
  "processing|in progress|running": ["处理中", "进行中", "运行中", "in progress", "running", "under way"]
  "paid": ["已付款", "已支付", "付过钱的", "paid", "settled"]
  "unpaid": ["未付款", "待支付", "还没付钱", "unpaid", "awaiting payment"]
  "shipped|dispatched": ["已发货", "已寄出", "运输中", "shipped", "sent out", "in transit"]
  "delivered": ["已送达", "已签收", "已收货", "delivered", "arrived"]
  "failed|error|fault": ["失败", "错误", "故障", "异常", "failed", "error", "fault", "出错", "报错", "没成功"]
  "overdue|expired": ["逾期", "过期", "超时", "overdue", "expired", "late"]
  "draft": ["草稿", "未提交", "draft", "unsent"]
  "unread": ["未读", "没看过的", "unread", "not yet read"]
  "active|online": ["在线", "活跃", "有效", "使用中", "active", "online", "in use"]
  "inactive|offline|idle": ["离线", "空闲", "未激活", "inactive", "offline", "idle"]
  "asc|ascending": ["升序", "从小到大", "从低到高", "正序", "ascending", "lowest first", "A to Z"]
  "desc|descending": ["降序", "从大到小", "从高到低", "倒序", "descending", "highest first", "Z to A"]
  "newest|latest": ["最新", "最新的在前", "newest", "latest", "most recent", "最近的", "刚出的"]
  "oldest|earliest": ["最早", "最旧", "oldest", "earliest"]
  "popular|trending|popularity": ["热门", "最火", "人气", "popular", "trending", "最热", "最受欢迎", "hottest"]
  "rating|score": ["评分", "分数", "星级", "rating", "score", "stars"]
  "time": ["时间", "几点", "时刻", "time", "what time"]
  "second|seconds|sec": ["秒", "秒钟", "seconds", "secs"]
  "minute|minutes|mins": ["分钟", "分", "minutes", "mins"]
  "hour|hours": ["小时", "钟头", "hours", "hrs"]
  "day|days": ["天", "日", "days"]
  "week|weeks": ["周", "星期", "礼拜", "weeks"]
  "month|months": ["月", "个月", "months"]
  "year|years": ["年", "年份", "years"]
  "unit|units": ["单位", "计量单位", "unit", "units"]
  "percent|percentage|pct": ["百分比", "百分之", "percent", "percentage"]
  "celsius": ["摄氏度", "摄氏", "celsius", "centigrade"]
  "fahrenheit": ["华氏度", "华氏", "fahrenheit"]
  "metric": ["公制", "米制", "指标", "metric"]
  "imperial": ["英制", "英制单位", "imperial"]
  "meter|meters|metre": ["米", "公尺", "meters", "metres"]
  "km|kilometer|kilometers": ["公里", "千米", "kilometers", "km"]
  "cm|centimeter|centimeters": ["厘米", "公分", "centimeters", "cm"]
  "mile|miles": ["英里", "迈", "miles"]
  "kg|kilogram|kilograms": ["公斤", "千克", "kilograms", "kilos"]
  "gram|grams": ["克", "公克", "grams"]
  "lb|pound|pounds": ["磅", "英镑", "pounds", "lbs"]
  "liter|liters|litre": ["升", "公升", "liters", "litres"]
  "cny|rmb|yuan": ["人民币", "元", "块钱", "yuan", "RMB"]
  "usd|dollar|dollars": ["美元", "美金", "dollars", "bucks"]
  "dining room": ["餐厅", "饭厅", "dining room", "dining area"]
  "study|study room": ["书房", "学习室", "study", "den"]
  "balcony|terrace": ["阳台", "露台", "balcony", "terrace"]
  "hallway|corridor|hall": ["走廊", "过道", "楼道", "hallway", "corridor"]
  "entrance|entryway|porch": ["玄关", "门口", "入口", "entrance", "entryway", "porch"]
  "garage": ["车库", "停车库", "garage"]
  "garden|yard|backyard": ["花园", "院子", "后院", "garden", "yard"]
  "basement|cellar": ["地下室", "地窖", "basement", "cellar"]
  "attic|loft": ["阁楼", "顶楼", "attic", "loft"]
  "master bedroom": ["主卧室", "主人房", "大卧室", "master bedroom", "main bedroom"]
  "guest room": ["客房", "次卧", "客卧", "guest room", "spare room"]
  "kids room|nursery": ["儿童房", "孩子房间", "婴儿房", "kids' room", "nursery"]
  "laundry room": ["洗衣房", "洗衣间", "laundry room", "utility room"]
  "stairs|staircase": ["楼梯", "楼梯间", "stairs", "staircase"]
  "upstairs": ["楼上", "上层", "upstairs"]
  "downstairs": ["楼下", "下层", "downstairs"]
  "floor|storey": ["楼层", "层", "几楼", "floor", "storey"]
  "building": ["大楼", "楼栋", "写字楼", "building"]
  "meeting room|conference room": ["会议室", "洽谈室", "meeting room", "conference room"]
  "lobby|reception": ["大堂", "前台", "大厅", "lobby", "front desk"]
  "warehouse|depot": ["仓库", "库房", "warehouse", "depot"]
  "workshop|factory": ["车间", "工厂", "厂房", "workshop", "factory"]
  "server room|data center": ["机房", "数据中心", "server room", "data center"]
  "shop|storefront": ["门店", "店铺", "商店", "shop", "store"]
  "parking|parking lot": ["停车场", "车位", "parking", "car park"]
  "indoor|inside": ["室内", "屋里", "indoor", "inside"]
  "outdoor|outside": ["室外", "户外", "外面", "outdoor", "outside"]
  "fridge|refrigerator": ["冰箱", "电冰箱", "冷藏室", "fridge", "refrigerator"]
  "freezer": ["冰柜", "冷冻室", "freezer"]
  "washer|washing machine": ["洗衣机", "滚筒洗衣机", "washer", "washing machine"]
  "dryer": ["烘干机", "干衣机", "dryer", "tumble dryer"]
  "dishwasher": ["洗碗机", "dishwasher"]
  "oven": ["烤箱", "烤炉", "oven"]
  "microwave": ["微波炉", "microwave"]
  "stove|cooktop": ["灶", "燃气灶", "电磁炉", "stove", "hob"]
  "range hood": ["油烟机", "抽油烟机", "range hood", "extractor"]
  "kettle": ["热水壶", "烧水壶", "kettle"]
  "rice cooker": ["电饭煲", "电饭锅", "rice cooker"]
  "coffee maker|coffee machine": ["咖啡机", "coffee maker", "coffee machine"]
  "water heater|boiler": ["热水器", "锅炉", "water heater", "boiler"]
  "heater|radiator": ["取暖器", "电暖器", "暖气片", "heater", "radiator"]
  "humidifier": ["加湿器", "humidifier"]
  "dehumidifier": ["除湿机", "抽湿机", "dehumidifier"]
  "purifier|air purifier": ["净化器", "空气净化器", "air purifier", "purifier"]
  "doorbell": ["门铃", "可视门铃", "doorbell"]
  "sprinkler|irrigation": ["喷淋", "浇灌", "洒水器", "sprinklers", "irrigation"]
  "router|gateway": ["路由器", "网关", "router", "gateway"]
  "flashlight|torch": ["手电筒", "手电", "flashlight", "torch"]
  "tablet": ["平板", "平板电脑", "tablet"]
  "printer": ["打印机", "打印设备", "printer"]
  "scanner": ["扫描仪", "扫码枪", "scanner"]
  "copier|photocopier": ["复印机", "copier", "photocopier"]
  "projector": ["投影仪", "投影机", "projector"]
  "elevator": ["电梯", "升降机", "elevator", "lift"]
  "sunroof": ["天窗", "车顶窗", "sunroof", "moonroof"]
  "wiper|wipers": ["雨刮", "雨刷", "雨刮器", "wipers", "windshield wipers"]
  "headlight|headlights": ["大灯", "车灯", "前照灯", "headlights", "headlamps"]
  "tire|tires|tyre": ["轮胎", "车胎", "tire", "tyre"]
  "mileage|odometer": ["里程", "公里数", "mileage", "odometer"]
  "passenger": ["副驾", "乘客", "副驾驶", "passenger", "passenger side"]
  "pump": ["泵", "水泵", "pump"]
  "valve": ["阀门", "阀", "电磁阀", "valve"]
  "conveyor": ["传送带", "输送线", "皮带", "conveyor", "belt"]
  "compressor": ["压缩机", "空压机", "compressor"]
  "robot": ["机器人", "机械臂", "robot", "robot arm"]
  "production line": ["产线", "生产线", "流水线", "production line", "assembly line"]
  "voltage": ["电压", "伏数", "voltage", "volts"]
  "energy|consumption": ["能耗", "用电量", "耗电", "energy use", "consumption"]
  "maintenance|repair": ["维修", "保养", "检修", "maintenance", "repair"]
  "ticket|tickets|work order": ["工单", "票", "服务单", "ticket", "work order"]
  "employee|employees|staff": ["员工", "职员", "同事", "employee", "staff"]
  "supplier|vendor": ["供应商", "供货商", "厂家", "supplier", "vendor"]
  "contract|agreement": ["合同", "协议", "合约", "contract", "agreement"]
  "expense|expenses|reimbursement": ["报销", "开支", "支出", "expense", "reimbursement"]
  "budget": ["预算", "经费", "budget"]
  "salary|payroll": ["工资", "薪水", "薪资", "salary", "payroll"]
  "attendance": ["考勤", "出勤", "打卡记录", "attendance", "clock-ins"]
  "vacation|time off": ["休假", "假期", "请假", "vacation", "time off"]
  "sales|revenue": ["销售额", "营收", "业绩", "sales", "revenue"]
  "profit|margin": ["利润", "毛利", "盈利", "profit", "margin"]
  "discount|coupon": ["折扣", "优惠券", "优惠", "discount", "coupon"]
  "tax": ["税", "税额", "税费", "tax"]
  "balance": ["余额", "结余", "balance", "remaining funds"]
  "transaction|transactions": ["交易", "流水", "交易明细", "transaction", "transactions"]
  "shipment|parcel|delivery": ["快递", "包裹", "物流", "shipment", "parcel", "delivery"]
  "quote|quotation": ["报价", "报价单", "quote", "quotation"]
  "deadline|due date": ["截止日期", "期限", "到期日", "deadline", "due date"]
  "attachment|attachments": ["附件", "附带文件", "attachment", "attached file"]
  "attendee|attendees|participants": ["参会人", "参与者", "与会人员", "attendees", "participants"]
  "owner|assignee": ["负责人", "经办人", "处理人", "owner", "assignee"]
  "role|permission|permissions": ["角色", "权限", "role", "permissions"]
  "template": ["模板", "范本", "template"]
  "chart|graph": ["图表", "统计图", "chart", "graph"]
  "database|db": ["数据库", "database", "db"]
  "server": ["服务器", "服务端", "server"]
  "version|firmware": ["版本", "固件", "版本号", "version", "firmware"]
  "browser": ["浏览器", "browser", "web browser"]
  "clipboard": ["剪贴板", "粘贴板", "clipboard"]
  "desktop": ["桌面", "desktop"]
  "cache": ["缓存", "临时文件", "cache", "temp files"]
  "ringtone": ["铃声", "来电铃声", "ringtone"]
  "vibrate|vibration": ["振动", "震动", "vibrate", "vibration"]
  "timezone|time zone": ["时区", "time zone", "timezone"]
  "contrast": ["对比度", "反差", "contrast"]
  "color temperature|color temp": ["色温", "冷暖色调", "color temperature", "warmth"]
  "refresh rate": ["刷新率", "屏幕刷新率", "refresh rate"]
  "orientation|direction": ["方向", "朝向", "orientation", "direction"]
  "sensitivity": ["灵敏度", "敏感度", "sensitivity"]
  "threshold": ["阈值", "门限", "临界值", "threshold", "cutoff"]
  "interval|frequency": ["间隔", "频率", "多久一次", "interval", "frequency", "how often"]
  "quality": ["质量", "画质", "品质", "quality"]
  "equalizer|eq": ["均衡器", "音效调节", "equalizer", "EQ"]
  "bass": ["低音", "重低音", "bass"]
  "treble": ["高音", "treble"]
  "child lock": ["童锁", "儿童锁", "child lock"]
  "scene": ["场景", "情景", "情景模式", "scene"]
  "away": ["离家", "外出", "不在家", "away", "out of the house"]
  "comfort": ["舒适", "舒适模式", "comfort"]
  "sport": ["运动", "运动模式", "sport", "sporty"]
  "cinema|theater": ["影院", "观影", "影院模式", "cinema", "theater"]
  "game|gaming": ["游戏", "游戏模式", "game", "gaming"]
  "reading": ["阅读", "看书", "reading"]
  "swing|oscillate|oscillation": ["摆风", "摇头", "扫风", "swing", "oscillation"]
  "quick|express": ["快速", "速洗", "特快", "quick", "express"]
  "gentle|delicate": ["轻柔", "柔和", "gentle", "delicate"]
  "custom": ["自定义", "自选", "custom", "user defined"]
  "duplex|double sided|two sided": ["双面", "正反面", "两面都打", "double-sided", "duplex", "both sides"]
  "simplex|single sided|one sided": ["单面", "只打一面", "single-sided", "one-sided"]
  "grayscale|greyscale|monochrome|black and white|bw": ["黑白", "灰度", "单色", "black and white", "grayscale",
    "monochrome"]
  "copies": ["份数", "几份", "份", "copies", "number of copies"]
  "paper|paper size": ["纸张", "纸", "纸张大小", "paper", "paper size"]
  "page range|pages": ["页码范围", "哪几页", "页数", "page range", "pages"]
  "tray": ["纸盒", "进纸盘", "tray", "paper tray"]
  "toner|ink|cartridge": ["墨粉", "墨水", "墨盒", "硒鼓", "toner", "ink", "cartridge"]
  "collate|collated": ["逐份打印", "按份整理", "collate", "collated"]
  "staple|stapled": ["装订", "钉起来", "staple", "stapled"]
  "watermark": ["水印", "watermark"]
  "favorites|favourites": ["收藏夹", "我的收藏", "我喜欢的", "favorites", "liked"]
  "bookmarks": ["书签", "书签栏", "bookmarks"]
  "library|collection": ["资料库", "媒体库", "合集", "library", "collection"]
  "inbox": ["收件箱", "收信箱", "inbox"]
  "trash|recycle bin": ["回收站", "垃圾桶", "废纸篓", "trash", "recycle bin"]
  "spam|junk": ["垃圾邮件", "垃圾信息", "spam", "junk"]
  "downloads": ["下载文件夹", "下载内容", "downloads", "downloads folder"]
  "cart|basket": ["购物车", "购物篮", "cart", "basket"]
  "shopping list": ["购物清单", "采购清单", "shopping list", "grocery list"]
  "wishlist|watchlist": ["心愿单", "想看的", "关注列表", "wishlist", "watchlist"]
  "podcast|podcasts": ["播客", "播客节目", "podcast"]
  "episode": ["集", "剧集", "第几集", "episode"]
  "genre": ["风格", "曲风", "流派", "genre", "style"]
# A boolean parameter's last word, and the actions that make it true and false.
states:
  "on": ["on", "off"]
  enable: ["on", "off"]
  enabled: ["on", "off"]
  active: ["on", "off"]
  power: ["on", "off"]
  state: ["on", "off"]
  lock: [lock, unlock]
  locked: [lock, unlock]
  mute: [mute, unmute]
  muted: [mute, unmute]
  open: [open, close]
  armed: [arm, disarm]
  connected: [connect, disconnect]
  approved: [approve, reject]
# Words in a tool's name that say nothing of its subject.
empty: [control, controller, manage, manager, tool, system, settings, service, api, handler, agent, assistant, by, of, to]
# Words that carry no argument: what is left of a request without them, and without its tool's own words, might.
fillers: [请, 帮, 帮忙, 麻烦, 给, 我, 你, 的, 了, 吧, 吗, 呢, 啊, 呀, 嘛, 哈, 哦, 一下, 下, 把, 将, 到, 成, 为, 在, 是, 有, 点, 一点, 个, 一个, 这个,
  那个, 这, 那, 要, 想, 能, 可以, 能不能, 现在, 马上, 先, 再, 都, 就, 也, 还, 太, 好, 谢谢, 看, 看看, 查, 用, 去, 来, 让, 上, 里, 什么, 怎么样, 多少, 第,
  a, an, the, my, me, i, you, we, us, our, it, its, is, are, be, please, pls, can, could, would, will, to, for, of, in, "on", at, by,
  with, and, that, this, some, just, now, want, need, like, thanks, hey, do, does, what, how, s, d, m, bit, up, let, go, get, called, named, 叫, 给我, 一些, 张, little, ok]
# Actions that only look, and wording that asks how things stand instead of changing them.
queries: [status, get, query, state, current, show, view, check, info, list, scan, search, read, usage, history, categories]
state_questions:
  - '有没有|是不是|是否|[了着]没有?$|(?:着的?|了|上|[开关]的)[吗么]|是?多少|多[大高亮]|什么|啥|哪[个些一]|怎么样|还是[开关]'
  - "^(?:is|are|was|did|does|what|what's|whats|which|how (?:much|many|loud|bright|long))"
