// The console's message catalog. Each entry is [Chinese, English].
// Many keys are values from the API (statuses, tiers, enum choices), and are looked up dynamically.
const MESSAGES = {
  ask: ["提问", "Ask"], approvals: ["审批", "Approvals"], history: ["记录", "Runs"], tools: ["工具", "Tools"],
  learning: ["学习", "Learning"], import: ["导入", "Import"], status: ["状态", "Status"],
  other_language: ["English", "中文"], key: ["请输入访问密钥", "Enter your API key"], enter: ["进入", "Enter"],
  offline: ["连不上盒子，请检查网络后重试。", "The box cannot be reached. Check the network, and try again."],
  nothing: ["暂时没有。", "Nothing yet."],

  prompt: ["想查什么，或想做什么？", "What do you need?"], send: ["发送", "Send"],
  samples: [["硫酸还剩多少", "哪些料快见底了", "上个月的经营看板", "把磷酸一铵的成本降低5%"],
    ["How much urea is in stock?", "Which items are running out?", "Show last month's dashboard", "Cut the cost of compound fertilizer by 5%"]],
  on_sample: ["现在用的是示例工厂的数据。导入贵厂的表格后，就会改用真实数据。", "These answers come from a sample plant. Import your own spreadsheets to use real data."],
  why: ["判断依据", "Why"], sure: ["把握", "Confidence"], report: ["下载报告", "Report"],
  l1: ["规则", "Rules"], l2: ["本机模型", "Local model"], cloud: ["云端模型", "Cloud model"],
  approve: ["确认执行", "Approve"], cancel: ["取消", "Cancel"], mark_done: ["已核实生效", "It did take effect"],
  will_run: ["确认后将执行：", "If you approve, this will run:"], undo: ["撤销", "Undo"], undone: ["已撤销", "Undone"],
  undo_sure: ["确定撤销这次修改？", "Undo this change?"],
  highest: ["最高 {0}", "Highest: {0}"], step_results: ["各步的结果", "Each step's results"],
  rows_of: ["显示 {0} 行，共 {1} 行", "{0} of {1} rows"],

  wrong: ["理解错了？", "Not what you meant?"], meant: ["应该是：", "It should have been:"],
  pass: ["不该执行任何操作", "Nothing should run"], plan: ["需要分几步完成的目标", "A goal that needs a plan"],
  something_else: ["其他工具，或修改参数", "Another tool, or other details"], tool: ["工具", "Tool"], save: ["保存", "Save"],
  save_and_ask: ["保存并重试", "Save and ask again"],
  learned_it: ["已记住。类似的说法也会这样理解。", "Learned. Similar wordings will be read this way too."],
  learned_sentence: ["已记住这句话。推广到类似说法会影响其他请求，可在“学习”页确认。", "This sentence is learned. Applying it to similar ones would affect other requests: see Learning."],

  running: ["执行中", "Running"], pending: ["排队中", "Queued"], needs_input: ["需要补充", "Needs an answer"],
  needs_approval: ["待确认", "Needs approval"], done: ["已完成", "Done"], delegated: ["未在本机执行", "Not run here"],
  failed: ["失败", "Failed"], cancelled: ["已取消", "Cancelled"], unhandled: ["无法处理", "Not handled"],
  skipped: ["已跳过", "Skipped"], retried: ["已重试", "Retried"],
  none_waiting: ["没有等待确认的操作。", "Nothing waits for approval."], tasks: ["自动任务", "Automatic tasks"],
  schedule: ["定时任务", "Scheduled"], requests: ["请求", "Requests"],

  search: ["搜索工具", "Search the tools"], read: ["只查询", "Reads"], write: ["会修改数据", "Writes"],
  elsewhere: ["需外部系统", "Needs another system"], examples: ["可以这样说（共 {0} 条示例）：", "You might say ({0} examples in all):"],

  to_decide: ["等您决定", "For you to decide"], in_use: ["已学会", "Learned"], versions: ["版本", "Versions"],
  live: ["生效中", "Live"], sentence_only: ["仅限原句", "This sentence only"], waiting: ["待批准", "Waiting"],
  person: ["人工纠正", "A correction"], teacher: ["云端示范", "From the cloud"],
  corrections: ["由多次纠正归纳", "From several corrections"], errors: ["由反复出错归纳", "From a recurring error"],
  accept: ["批准", "Approve"], reject: ["不采用", "Reject"], delete: ["删除", "Delete"], export: ["导出为 YAML", "Export as YAML"],
  delete_sure: ["删除后无法恢复。确定删除？", "This cannot be undone. Delete it?"],
  breaks: ["会影响这些请求：", "It would affect these requests:"], holding: ["含有“{0}”的请求", "Requests with “{0}”"],
  widen: ["推广到类似说法", "Apply to similar wordings"],
  change_to: ["修复数据时，把{0}的{1}从“{2}”改为“{3}”", "When {0} records are repaired, change the {1} “{2}” to “{3}”"],
  fill_in: ["修复数据时，把{0}空着的{1}填为“{3}”", "When {0} records are repaired, fill an empty {1} with “{3}”"],
  add_alias: ["修复数据时，给{0}“{2}”加上别名“{3}”", "When {0} records are repaired, add “{3}” as another name for “{2}”"],
  roll_back: ["回到此前", "Go back to before this"], roll_sure: ["撤回这一版及之后学到的内容？", "Take back this version and all later ones?"],
  correction: ["纠正", "Correction"], candidate: ["候选规则", "Candidate rule"], approved: ["批准", "Approved"], rejected: ["不采用", "Rejected"],
  deleted: ["删除", "Deleted"], fitted: ["学习了云端示范", "Learned from the cloud"], "held back": ["暂缓采用", "Held back"], "rolled back": ["回退", "Rolled back"],

  choose: ["选择 Excel 或 CSV 文件（库存、物料、BOM、供应商、报价、订单等）", "Choose an Excel or CSV file of stock, parts, BOMs, vendors, prices or orders"],
  choose_file: ["选择文件", "Choose a file"], kind: ["记录类型", "Type of record"], by_headers: ["按表头自动识别", "By its headers"],
  replace: ["这是完整清单：删除文件里没有的同类记录", "It is the whole list: remove records of its type that it lacks"],
  column: ["文件里的列", "Column in the file"], field: ["导入为", "Imported as"], kept: ["原样保留", "Kept as it is"],
  counts: ["{0}：新增 {1}，更新 {2}，删除 {3}", "{0}: {1} added, {2} updated, {3} removed"], rows: ["{0}，{1} 行", "{0}, {1} rows"],
  no_change: ["记录已是最新，没有变化。", "The records are up to date."], do_import: ["确认导入", "Import it"],
  imported: ["已导入，修改了 {0} 条记录。", "Imported: {0} records changed."], held: ["现有记录", "Records held"],
  how_many: ["条数", "Records"],
  changes: ["最近的修改", "Latest changes"], records: ["{0} 条记录", "{0} records"], name_of: ["{0}（名称）", "{0} (its name)"],

  share: ["本机处理的比例", "Handled on the box"], of_requests: ["启动以来共 {0} 个请求", "of {0} requests since the start"],
  speedup: ["比全部走云端快", "Faster than all-cloud"], unmeasured: ["还没有云端耗时可比", "No cloud time has been measured"],
  measured: ["按 {0} 次云端调用实测", "measured on {0} cloud calls"], device: ["运行设备", "Device"],
  latency: ["判断耗时（毫秒）", "Time to decide (ms)"], tier: ["由谁判断", "Decided by"], count: ["次数", "Count"],
  median: ["一般", "Typical"], slowest: ["最慢 1%", "Slowest 1%"], alerts: ["告警", "Alerts"], all_well: ["一切正常。", "All is well."],
  details: ["详情", "Details"], api: ["接口文档", "API documentation"],
  today: ["今天", "today"], yesterday: ["昨天", "yesterday"], this_week: ["本周", "this week"], last_week: ["上周", "last week"],
  this_month: ["本月", "this month"], last_month: ["上月", "last month"], this_quarter: ["本季度", "this quarter"], this_year: ["今年", "this year"],
};

// The router's reasons are in English. The replacements apply in order, so a phrase must precede its substrings.
const REASON_TRANSLATIONS = [
  ["it equals an example", "与一条示例相同"], ["is its keyword", "是它的关键词"], ["the whole request fits one of its patterns", "整句符合它的一种句式"],
  ["it reads most like this tool's examples", "最像这个工具的示例"], ["it reads most like this tool's description", "最像这个工具的说明"],
  ["a person has corrected this request", "有人纠正过这句话"], ["it is worded like a request that a person has corrected", "与一句纠正过的话说法相近"],
  ["it changes the request before", "是对上一句的修改"], ["it answers the question before", "是对上一个问题的回答"],
  ["it is a goal whose steps are not given", "这是一个目标，需要先定出步骤"], ["it is about something that no tool does", "没有工具能做这件事"],
  ["it is a remark, not a request", "这是一句陈述，不是请求"], ["no tool fits it", "没有合适的工具"], ["it has no words", "没有文字"],
  ["it is too long to be judged as a command", "太长，不像一条指令"], ["it can be read in too many ways", "可以有太多种理解"],
  ["it changes its mind, and the change is unclear", "中途改了口，但不清楚改成什么"], [/it holds (\d+) requests/, "包含 $1 个请求"],
  [/^perhaps (.+), but not sure enough \((.+?)\) of /, "可能是 $1，但把握只有 $2，拿不准："], [/：the tool$/, "：该用哪个工具"],
  ["where its arguments begin and end", "参数从哪里到哪里"], ["how many requests it holds", "包含几个请求"],
  [" does not accept this ", " 不接受这样的参数"], [/^(.+) needs (?=\w)/, "$1 还缺少 "], [/, then /g, "，然后 "],
  [/^part of it is /, "其中一部分是"], [/^it is /, "这是"], ["a prohibition", "禁止执行的话"], ["taken back", "已收回的话"],
  ["a condition or a supposition", "条件或假设"], ["a report of the past", "在说过去的事"], [/是quoted/, "是引用的话"], ["meant for later", "以后才做的事"],
  ["a wish to stop or undo, which this tool cannot do", "要求停止或撤销，而这个工具做不到"], ["a question about the action", "在询问这个操作"],
];

export const language = localStorage.language ?? (navigator.language.startsWith("zh") ? "zh" : "en");
export const isEnglish = language !== "zh";
export const languageIndex = isEnglish ? 1 : 0;

/** Substitutes `values` for {0}, {1} and so on. An unknown `key` is used as the message itself. */
export function translate(key, ...values) {
  const template = Object.hasOwn(MESSAGES, key) ? MESSAGES[key][languageIndex] : key;
  if (!values.length) return template;
  const inflected = template.replace(/\{(\d)\} (record|row|request|example)s/g, (match, index) => (String(values[index]) === "1" ? match.slice(0, -1) : match));
  return inflected.replace(/\{(\d)\}/g, (_, index) => values[index]);
}

export function translateReason(reason) {
  if (isEnglish) return reason;
  return REASON_TRANSLATIONS.reduce((text, [english, chinese]) => text.replace(english, chinese), reason);
}

/** Returns the part of a "中文 / English" description that is in the console's language. */
export function localizeDescription(description) {
  const translations = description.split(" / ");
  return translations[languageIndex] ?? translations[0];
}
