# Message templates, in Chinese and in English.
done: ["已完成：{call}", "Done: {call}"]
failed: ["未能完成 {call}：{error}", "{call} failed: {error}"]
no_result: ["{call} 的结果未知（{error}）。它可能已经生效，请先核实再重试。", "The outcome of {call} is unknown ({error}). It may have taken effect: check before you ask again."]
skipped: ["未执行 {call}，因为前面的步骤没有完成。", "{call} was not run, because an earlier step was not done."]
cancelled: ["已取消，未执行 {call}。", "Cancelled: {call} was not run."]
given_up: ["已取消，未执行任何操作。", "Cancelled: nothing was run."]
cancelled_unknown: ["已取消，不再重试 {call}。它此前是否生效仍然未知。", "Cancelled: {call} will not be tried again. Whether it took effect is still unknown."]
delegated: ["本机未执行，交由调用方执行：{call}", "Not run here. It is for the caller to run: {call}"]
none_set: ["本机没有为它配置执行系统，交由调用方执行：{call}", "No system is set to run this, so it is for the caller to run: {call}"]
unknown: ["{call} 执行时被中断，结果未知。请先核实它是否已生效。", "{call} was cut off, and its outcome is unknown. Check whether it took effect."]
approve: ["即将执行：\n{calls}\n回复“确认”执行，回复“取消”放弃。（编号 {id}）", "This will run:\n{calls}\nAnswer “yes” to run it, or “no” to cancel. (Run {id})"]
ask: ["{call} 还需要：{missing}。请问是什么？", "{call} also needs: {missing}. What should it be?"]
no_cloud: ["本机无法处理这个请求，也没有可用的云端模型。", "The box cannot handle this request, and has no cloud model to ask."]
cloud_down: ["本机无法处理这个请求，云端模型暂时不可用（{cause}）。", "The box cannot handle this request, and the cloud model is not available ({cause})."]
nearest: ["最接近的工具：\n{tools}", "The nearest tools:\n{tools}"]
nothing_left: ["上一个计划已全部完成，没有剩余步骤。", "The last plan is finished, and has no steps left."]

# The parts of a synthesis.
progress: ["共 {total} 步，完成 {done} 步，失败 {failed} 步。", "{done} of {total} steps are done, and {failed} failed."]
single: ["没能为这个目标制定计划，只执行了最接近的查询 {tool}。", "No plan could be made for this goal, so only the nearest reading tool, {tool}, was used."]
met: ["目标 {percent}%，结果显示可达 {achieved}%。", "The target is {percent}%, and the results show {achieved}%."]
missed: ["目标 {percent}%，结果只显示 {achieved}%，还差 {gap} 个百分点。", "The target is {percent}%, but the results show only {achieved}%: {gap} points short."]
unmeasured: ["目标是 {percent}%，但没有结果能衡量它。", "The target is {percent}%, but no result measures it."]
stood_in: ["{tool} 失败，改用 {other}。", "{tool} failed, so {other} was used instead."]
link: ["{id} {call}，依据 {after}：{status}", "{id} {call}, after {after}: {status}"]
first_link: ["{id} {call}：{status}", "{id} {call}: {status}"]
mend: ["排查 {tool} 后回复“继续”。", "Look into {tool}, then say “continue”."]
close_gap: ["请决定是调整目标，还是另找办法补上差距。", "Decide whether to lower the target, or to look for other ways to close the gap."]
findings: ["关键发现：", "Key findings:"]
suggestions: ["建议下一步：", "Suggested next:"]
confidence: ["置信度：{confidence:.0%}", "Confidence: {confidence:.0%}"]

# Patterns that match an entire request to continue the current plan.
go_on:
  - '(?:好的?,?|那就?|请|你)?(?:继续|接着[来做跑干]|往下[走做]|下一步|然后呢|接下来呢?)(?:执行|做|跑)?(?:刚才的|剩下的)?(?:计划|步骤)?(?:吧|呢)?'
  - "(?:ok(?:ay)?,? |please )?(?:continue|go on|carry on|keep going|resume|next(?: step)?|and then)(?: (?:with )?the plan)?(?: please)?"

# Patterns that match an entire reply that selects an option. The group captures its ordinal.
pick: ['(?:是|就|要|选)?第?([1-5一二三四五])[个条项]?吧?', '(?:the |number |option |no\. ?)?([1-5]|first|second|third|fourth|fifth)(?: one)?']

# Patterns that match an entire reply to an approval prompt, after normalization.
"yes":
  - '(?:(?:好的?|是的?|对|嗯|行|可以|ok),?)?(?:确认|确定|批准|同意|执行|确认执行|去吧|就这样|没问题)(?:了?吧|了)?|好的?吧?|是的?|对的?|行|可以'
  - "(?:(?:yes|yep|yeah|ok|okay|sure),? ?)?(?:please )?(?:confirm(?:ed)?|approved?|go ahead|do it|run it|proceed)(?: please)?|(?:yes|yep|yeah|ok|okay|sure|y)(?:,? please)?"
"no":
  - '(?:(?:不|不要|不用|算了),?)?(?:取消|放弃|拒绝|撤销|算了|停止?)(?:吧|了)?|否|不|不[是行对]|(?:先|暂时)?(?:不要|不用|别|不)(?:执行|做|买|下单)?了?吧?'
  - "(?:no,? )?(?:cancel(?: it| that)?|stop|abort|reject|never ?mind|don'?t(?: do it)?)|no(?:,? thanks)?|nope|n"
