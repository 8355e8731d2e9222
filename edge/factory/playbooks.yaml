# Plans for goals. The examples are model-written, and model-labelled.
# Added to each playbook of this file that lacks their tool.
closing_steps:
  - {id: write_up, tool: report_generator, when: '报告|汇报|书面|实施建议|写[一份个成]|\b(report|write[ -]?up|in writing)\b'}

playbooks:
  - name: cut_product_cost
    description: 先分析成本构成，再比价、核对用料并优化工艺 / break the cost down, compare prices, go over the parts and tune the process
    steps:
      - {id: cost, tool: cost_optimizer, arguments: {product: "{product}"}}
      - {id: prices, tool: price_compare, arguments: {material: "{material}"}, otherwise: {material: {$from: cost, path: focus.material}}}
      - {id: bom, tool: bom_manage, arguments: {product: "{product}"}, supporting: true}
      - {id: process, tool: process_optimization, arguments: {product: "{product}"}, after: [cost], supporting: true}
    examples:
      - "在不换主料的前提下让每件{product}少花三块钱"
      - "{product}自己做划算还是外发划算，把风险也算进去"
      - "Should we make {product} ourselves or farm it out, all things considered?"
      - "{product}要cost down 10%，spec不能动"
      - "make or buy，{product}这事帮我想透"
      - "为什么同一款{product}今年比去年贵做了这么多，还能不能降回去"
      - "{product}降本5%"
      - "把{product}的成本降低8%"
      - "降低{product}的成本3%"
      - "{product}的成本要降一成"
      - "想办法把{product}的单件成本做到二十块以内"
      - "{product}的料钱太重了，看看哪儿还能抠出来"
      - "请针对{product}开展价值工程，年内实现材料成本下降一成"
      - "老板嫌{product}做得太贵，叫我月底前拿个省钱的法子出来"
      - "{product}里头{material}占大头，怎么把整体造价弄下去"
      - "{product}成笨太高了 帮忙压一压"
      - "这个{product}咋整才能少花点本钱"
      - "给{product}出一份降本建议书"
      - "{product}的BOM成本超了目标十二块，得拉回来"
      - "{product}每吨省两百，有没有可能，从哪下手"
      - "{product}是不是设计得太奢侈了，我想给它瘦瘦身省点钱"
      - "{product}实际成本总比标准成本高，弄清楚再压下去"
      - "cut the cost of {product} by 5%"
      - "{product} is too dear to build, find me three dollars a unit"
      - "We need a value-engineering push on {product} before the next contract year."
      - "how can we make {product} cheeper"
      - "Bring the bill for making {product} down to where it was two years ago"

  - name: cut_cost_keep_quality
    description: 对照质量现状分析成本，再比价并优化工艺 / set the cost against quality, then compare prices and tune the process
    steps:
      - {id: quality, tool: quality_inspect, arguments: {product: "{product}", batch: "{batch}", period: "{period}"}}
      - {id: cost, tool: cost_optimizer, arguments: {product: "{product}"}, otherwise: {product: {$from: quality, path: focus.product}}}
      - {id: prices, tool: price_compare, arguments: {material: "{material}"}, otherwise: {material: {$from: cost, path: focus.material}}, supporting: true}
      - {id: process, tool: process_optimization, arguments: {product: "{product}"}, otherwise: {product: {$from: quality, path: focus.product}}, after: [cost], supporting: true}
    examples:
      - "把{product}的成本压下来8%，质量不能掉"
      - "嗯那个就是我想把料工费整体往下弄一弄但是又怕客户投诉你帮我通盘想一下"
      - "换便宜的{material}省下的钱，抵得过多出来的返工和退货吗"
      - "降本和保质量怎么兼顾"
      - "有冇办法令{product}平啲做出嚟又唔影响品质"
      - "合格率上去了成本也跟着上去了，帮我找个平衡点"
      - "把{product}做成行业里性价比最高的"
      - "Take 12% out of the cost of {product} without hurting quality"
      - "yield和cost之间怎么trade off最好"
      - "{product}要省6%，合格率一个点都不许掉"
      - "便宜要便宜，但不能偷工减料，给个两全的做法"
      - "在保证性能和良率的前提下，请设法降低{product}的制造成本"
      - "上回一省钱就出了客诉，这回{product}再降本得稳当点"
      - "{product}想少用点{material}省成本，又怕强度不行，怎么弄"
      - "返工、报废加检验的质量成本太高，想整体降两成"
      - "{product}又要平又要靓，点搞"
      - "成本砍一刀，不良率别给我涨上去"
      - "{product}品质维持现状，单耗和采购价能挤多少挤多少"
      - "降本不降质，{product}今年就这一个目标"
      - "{product}是不是质量过剩了，能不能松一点换成本"
      - "make {product} 8% cheaper with the same defect rate"
      - "Lower unit costs, but I won't accept one more reject for it."
      - "trim what we spend on {product} and keep the pass rate above 97"
      - "Our cost of poor quality is 6% of sales; get it to 3"

  - name: cut_cost_within_limits
    description: 核对合规限值，分析成本，再优化工艺并比价 / check the legal limits, break the cost down, then tune the process and compare prices
    steps:
      - {id: limits, tool: compliance_check, arguments: {product: "{product}"}}
      - {id: cost, tool: cost_optimizer, arguments: {product: "{product}"}, otherwise: {product: {$from: limits, path: focus.product}}}
      - {id: process, tool: process_optimization, arguments: {product: "{product}"}, otherwise: {product: {$from: limits, path: focus.product}}, after: [cost, limits], supporting: true}
      - {id: prices, tool: price_compare, arguments: {material: "{material}"}, otherwise: {material: {$from: cost, path: focus.material}}, supporting: true}
    examples:
      - "制定{product}的三年成本路线图，兼顾供应风险和合规"
      - "优化{product}的生产工艺，成本降5%，同时满足安全合规"
      - "{product}降本一成，环保指标不能超"
      - "在符合国标的前提下把{product}做便宜点"
      - "{product}的配方想调得省一些，有害物限量得守住"
      - "省钱可以，安全红线不能碰，{product}你给想个招"
      - "请提出{product}的降本方案，须确保不违反现行法规"
      - "{product}既要过RoHS又要比现在便宜，怎么做到"
      - "认证不能失效，{product}的成本还得往下走四个点"
      - "{product}少加点{material}来省钱，别踩了食品安全的线"
      - "排放达标的同时把生产成本压下来"
      - "为了合规成本涨了一大块，怎么既守规矩又把钱省回来"
      - "{product}降夲3个点 安规要过"
      - "我寻思{product}的工艺还能再省省，就是别整出违规的事来"
      - "合法合规地把单位成本降低百分之七"
      - "{product}的工艺改得更经济些，防爆和消防要求照旧满足"
      - "阻燃等级不变，{product}每米便宜两毛，帮我实现"
      - "Cut {product} cost by 6% while staying inside the safety limits"
      - "make {product} cheaper without losing its certification"
      - "Rework how we make {product} to save money; emissions must stay legal."
      - "lower production cost 4% and remain fully compliant"
      - "I want savings on {product} that no regulator could object to"
      - "can we use less {material} in {product} to save money and still meet the standard? find a way"
      - "cheaper recipe for {product}, REACH limits still apply"

  - name: cut_plant_cost
    description: 从毛利最低的产品入手，分析成本、比价并优化工艺 / start from the lowest margin, break its cost down, compare prices and tune the process
    steps:
      - {id: figures, tool: business_dashboard, arguments: {period: "{period}"}, supporting: true}
      - {id: cost, tool: cost_optimizer, arguments: {product: "{product}"}, otherwise: {product: {$from: figures, path: focus.product}}}
      - {id: prices, tool: price_compare, arguments: {material: "{material}"}, otherwise: {material: {$from: cost, path: focus.material}}}
      - {id: process, tool: process_optimization, arguments: {product: "{product}"}, otherwise: {product: {$from: figures, path: focus.product}}, after: [cost], supporting: true}
    examples:
      - "给我一套全厂降本增效的整体方案"
      - "同行卖得比我们便宜一截还能赚，差距到底出在哪"
      - "老板发话了，费用再省一成，交期还不能拖，你给琢磨琢磨"
      - "原料、工艺、供应商三头一起抠，目标单件省一毛五"
      - "电费人工都在涨，售价又提不动，出路在哪儿"
      - "请从采购到出货全流程诊断浪费，并排出改善的先后次序"
      - "客户给了目标价，倒推我们的用料、工艺和供应商该怎么配"
      - "推精益的话先拿哪个产品试点收益最大，怎么铺开"
      - "给个将本曾效的办法，要能落地，别影响出货"
      - "build me a cost reduction roadmap across purchasing, process and design"
      - "Find half a million in annual savings that customers won't notice"
      - "全厂成本降五个点"
      - "{period}制造费用超预算了，后面得省回来"
      - "今年要过紧日子，各条产品线哪里能省都给我挖出来"
      - "集团下达了八百万的降本指标，请统筹落实"
      - "{period}花销太大，生产这头怎么节流"
      - "厂里头开销大得遭不住，想个法子嘛"
      - "{customer}年年要降价，我们整体成本得跟着往下走"
      - "先挑最费钱的那款下手，把成本打下来"
      - "比照{period}的水平，总成本再低百分之四"
      - "cut cost 5%"
      - "Head office wants a million out of our cost base by year end."
      - "we overspent {period}, find where the plant can run leaner"
      - "where's the fat in this factory and how do we lose it"

  - name: raise_yield
    description: 查看缺陷和产线读数，优化工艺并核算成本 / look at defects and line readings, tune the process and count the cost
    steps:
      - {id: quality, tool: quality_inspect, arguments: {product: "{product}", batch: "{batch}", period: "{period}"}}
      - {id: readings, tool: data_collect, supporting: true}
      - {id: process, tool: process_optimization, arguments: {product: "{product}"}, otherwise: {product: {$from: quality, path: focus.product}}, after: [quality, readings]}
      - {id: cost, tool: cost_optimizer, arguments: {product: "{product}"}, otherwise: {product: {$from: quality, path: focus.product}}, supporting: true}
    examples:
      - "把{product}的良率从九十二提到九十八"
      - "同样的配方夜班做出来总是差些，把真正的原因揪出来治好"
      - "报废损失吃掉了一半利润，得把这个窟窿补上"
      - "能不能既提速又不增加废品，帮我论证一下"
      - "Halve the scrap on {product} in two quarters"
      - "I need first-pass yield at 98 with no extra headcount"
      - "I need a recovery plan for {product}: yield, cost and late orders are all off"
      - "{product}收率提高两个点"
      - "{product}的废品率老在五个点晃，给我弄到两个点以下"
      - "返工太多了，想让一次通过率上个台阶"
      - "请改善{product}的制程稳定性，使CPK达到1.33"
      - "{product}批次之间忽好忽坏，怎么让它稳下来"
      - "做{product}的时候{material}损耗太大，想法子少糟蹋点"
      - "天一热{product}成品率就掉，有啥办法"
      - "开机头一个钟头净出废件，这毛病得治"
      - "{product}量率上不去 急 帮想办法"
      - "{period}直通率才八十八，下一步要做到九十五"
      - "{product}的边角料和次品加起来太多，目标减三分之一"
      - "不换设备，让{product}的优等品比例再高一些"
      - "get {product} yield from 91 to 96"
      - "Too much rework on {product}. Make the process capable."
      - "we throw away far too much {material} making {product}, sort it out"
      - "scrap was awful {period} and I want it down for good"

  - name: run_lines_better
    description: 采集产线读数并优化工艺，以提高产出或降低能耗 / take line readings and tune the process for more output or less energy
    steps:
      - {id: readings, tool: data_collect}
      - {id: figures, tool: business_dashboard, arguments: {period: "{period}"}, supporting: true}
      - {id: process, tool: process_optimization, arguments: {product: "{product}"}, otherwise: {product: {$from: figures, path: focus.product}}, after: [readings]}
      - {id: cost, tool: cost_optimizer, arguments: {product: "{product}"}, otherwise: {product: {$from: figures, path: focus.product}}, supporting: true}
    examples:
      - "不添设备不加人，产出再多两成"
      - "限电每周停两天，怎么安排才能少丢订单少亏钱"
      - "再开一条线做{product}，多久回本，风险在哪"
      - "碳排放降一成五，利润不能受影响"
      - "second shift, new line or subcontractor - work out the best way to add capacity"
      - "Lower our carbon footprint 20% at no net cost"
      - "为啥加了这么多班产出还是上不去，给个解决方案"
      - "{product}的单位能耗降一成"
      - "电费太吓人了，车间怎么省电"
      - "{product}节拍从五十秒缩到四十秒"
      - "设备综合效率才六成，想提到八成"
      - "请研究如何降低{product}生产过程中的蒸汽和水的消耗"
      - "{period}天然气用量猛涨，产量又没多，找出原因压回去"
      - "{product}那条线老是小停机，产能放不出来，咋整"
      - "换模一换就是半天，{product}的日产量怎么才能上去"
      - "瓶颈工序到底在哪，打通了让{product}多出点货"
      - "能耗双控指标快用完了，产量还不想减"
      - "{product}烘干又慢又费电，想个辙"
      - "产线效律太低，人均产出要提15%"
      - "use 15% less energy per tonne of {product}"
      - "Squeeze more {product} out of the existing line."
      - "our OEE is stuck at 62, what would move it"
      - "the power bill {period} was insane, get consumption under control"
      - "shorten the cycle time on {product} by a fifth"

  - name: recover_profit
    description: 查看经营结果，分析低毛利产品的成本并比价 / read the business results, break down the weakest product's cost and compare prices
    steps:
      - {id: results, tool: data_analysis_report, arguments: {period: "{period}"}}
      - {id: cost, tool: cost_optimizer, arguments: {product: "{product}"}, otherwise: {product: {$from: results, path: focus.product}}}
      - {id: figures, tool: business_dashboard, arguments: {period: "{period}"}, supporting: true}
      - {id: prices, tool: price_compare, arguments: {material: "{material}"}, otherwise: {material: {$from: cost, path: focus.material}}, supporting: true}
    examples:
      - "年底前毛利率要回到二十五个点，你看着办"
      - "{period}销售额涨了利润反而少了，把根子挖出来"
      - "为什么毛利一直往下走"
      - "忙了一年没剩下钱，钱都漏到哪些环节去了，咋堵"
      - "帮工厂扭亏为盈"
      - "利润翻一番"
      - "找出不赚钱的产品，逐个拿出救活或者淘汰的办法"
      - "利闰越来越薄了有啥路子能救一救"
      - "假如{product}毛利不到一成就找出能省的地方动手，不然别折腾"
      - "销量掉三成的情形下怎么保本"
      - "做个压力测试：原料涨15%、汇率跌5%、订单少两成"
      - "厂子怎么才能更赚钱"
      - "您好，董事会要求净利率提高三个百分点，麻烦拆解到各部门并给出可行的抓手，谢谢"
      - "{period}亏损的根本原因是什么，下一步如何止血"
      - "get gross margin back above 30 by december"
      - "Why did our margin fall even though sales grew?"
      - "We keep getting busier and poorer. Get to the bottom of it."
      - "Make {product} profitable again"
      - "fix our margins"
      - "If profit for {period} missed target, dig into the worst product and propose remedies"
      - "Stress-test the business against dearer raw materials and slower payers"
      - "how to make factory more profit but not fire the people"
      - "Root-cause the loss we made {period}"
      - "Something is eating our profit on {product} and nobody can tell me what. Investigate and put it right."
      - "Run the scenario where energy doubles and say which products we'd still want to make"
      - "margin连跌三个月，找到root cause再给action"
      - "为什么越做越亏呢"
      - "{product}的毛利从三十掉到十八，怎么回事，怎么救"
      - "{period}产量没少，咋就不挣钱了呢"
      - "请剖析{period}盈利不及预期的成因并给出对策"
      - "{product}卖得越多赚得越少，我想不通"
      - "why did profit fall {period}"
      - "margin on {product} has been sliding all year, turn it around"

  - name: set_price
    description: 根据毛利、成本和进价确定售价 / ground a selling price in margins, cost and purchase prices
    steps:
      - {id: figures, tool: business_dashboard, arguments: {period: "{period}"}}
      - {id: cost, tool: cost_optimizer, arguments: {product: "{product}"}, otherwise: {product: {$from: figures, path: focus.product}}}
      - {id: results, tool: data_analysis_report, arguments: {period: "{period}"}, supporting: true}
      - {id: prices, tool: price_compare, arguments: {material: "{material}"}, otherwise: {material: {$from: cost, path: focus.material}}, supporting: true}
    examples:
      - "客户要求{product}降价五个点，我们还得有钱赚，想想辙"
      - "{product}卖一台亏一台，是涨价、改设计还是干脆停掉"
      - "想跟{customer}谈年降，我们最多能让几个点又不伤筋骨"
      - "下半年打价格战的话，哪些产品扛得住，该怎么布局"
      - "{product}提价百分之六，利润和订单会怎么变，有没有更好的做法"
      - "{customer} wants a 7% price-down; find a way to give it and still earn something"
      - "Our competitor undercuts us by 15%. What would it take to match them?"
      - "Raise prices or cut specs on {product}? I need a reasoned recommendation."
      - "{product}定什么价才既有单又有赚"
      - "想给{product}涨价，涨多少客户受得了，依据得站得住"
      - "{customer}招标，{product}报到多低还不亏，给个策略"
      - "请重新梳理全线产品的定价，确保毛利不低于两成"
      - "对手把价格砍了一成，我们跟还是不跟"
      - "{customer}嫌{product}贵，让利还是硬扛，帮我拿主意"
      - "{product}三年没调过价了，该不该动，怎么动"
      - "想搞个量大从优的阶梯价，别把利润送光了"
      - "{product}打八折冲量，最后是多赚还是少赚"
      - "我们报价老是要么高了丢单要么低了白干，得有个章法"
      - "经销商要加返点，{product}的价格体系怎么调"
      - "what should we charge for {product} next year to hold a 25% margin"
      - "Build the case for a price increase to {customer}."
      - "are we underpricing {product}? work out what to do about it"
      - "how low can we bid on {product} and still make it worthwhile"

  - name: handle_material_price
    description: 比价，并查看料价对成本、库存和毛利的影响 / compare prices and see what a price move means for cost, stock and margin
    steps:
      - {id: figures, tool: business_dashboard, arguments: {period: "{period}"}, supporting: true}
      - {id: cost, tool: cost_optimizer, arguments: {product: "{product}"}, otherwise: {product: {$from: figures, path: focus.product}}}
      - {id: prices, tool: price_compare, arguments: {material: "{material}"}, otherwise: {material: {$from: cost, path: focus.material}}}
      - {id: stock, tool: inventory_monitor, arguments: {material: "{material}", warehouse: "{warehouse}"}, supporting: true}
    examples:
      - "{material}涨了两成，这部分怎么消化掉"
      - "趁{material}便宜囤半年的量，对现金和呆滞风险来说值不值"
      - "视{period}的回款情况决定这批{material}买多少"
      - "{material}签一年锁价还是随行就市，结合用量和资金给个主意"
      - "关税再加二十五个点，我们的日子怎么过"
      - "上游集体喊涨，哪些该认、哪些该顶、哪些该改设计绕开"
      - "{material} just went up by a third, how do we absorb that"
      - "Buy a year of {material} now or keep the cash? Weigh it up for me."
      - "Make us tariff-proof"
      - "{material}行情一路往上蹿，我们怎么应对"
      - "{vendor}通知下月起{material}加价12%，怎么把影响降到最小"
      - "{material}再涨下去{product}就没利润了，早做打算"
      - "原材料价格大起大落，怎样才能不被牵着走"
      - "听说{material}要涨，要不要先囤一批，囤多少合适"
      - "请评估{material}涨价对公司盈利的冲击并提出对冲措施"
      - "{material}跌到低位了，是抄底还是再等等"
      - "{material}贵到离谱，点算好"
      - "汇率一动进口料就贵了一截，这笔钱从哪找补"
      - "{material}张价了 成本兜不住 咋办"
      - "{material} is up 18% since January. Protect our margin."
      - "lock in {material} for a year or ride the spot market?"
      - "{vendor} slapped a surcharge on {material}, what are our options"
      - "commodity prices are climbing and we need a response"
      - "What would a 30% jump in {material} do to {product}, and how do we soften it?"

  - name: cut_purchasing_spend
    description: 评审供应商并比价，找出花钱最多的地方 / review vendors, compare prices and find where the money goes
    steps:
      - {id: vendors, tool: vendor_review, arguments: {vendor: "{vendor}"}}
      - {id: prices, tool: price_compare, arguments: {material: "{material}"}, otherwise: {material: {$from: vendors, path: focus.material}}}
      - {id: results, tool: data_analysis_report, arguments: {period: "{period}"}, supporting: true}
      - {id: cost, tool: cost_optimizer, arguments: {product: "{product}"}, otherwise: {product: {$from: results, path: focus.product}}, supporting: true}
    examples:
      - "明年采购总支出砍掉三百万，从哪几块下手最稳妥"
      - "建立一套既省钱又抗风险的采购体系"
      - "集中采购和各车间分散买，哪种更适合咱们厂"
      - "采购成本今年降百分之六"
      - "{material}我总觉得买贵了，想办法把进价谈下来"
      - "每年在{vendor}那儿花好几百万，怎么能少花点"
      - "请制定年度采购降本计划，并明确重点品类"
      - "{period}采购额涨得比产量快，查清楚并管住"
      - "同一种料几个厂区买的价都不一样，这个钱得省出来"
      - "辅料包材零零碎碎的花了不少，怎么买更划算"
      - "想让供应商都给个年降，从谁开刀，怎么谈"
      - "{material}的采购单价压低五个点，交期不能变差"
      - "买{material}的钱能不能少掏点，你给合计合计"
      - "采购这块水分有多大，挤一挤"
      - "把量集中起来跟{vendor}换折扣，能省多少，怎么操作"
      - "才购费用太高 想省个一两百万"
      - "{material}明年要重新招标，怎么搞才能拿到最好的条件"
      - "外协加工费年年涨，要压回去"
      - "Reduce purchasing spend by 7% this year"
      - "i think we overpay for {material}, get us a better deal"
      - "Find savings across our top ten spend categories."
      - "we hand {vendor} too much money, bring it down"
      - "buying costs ran over budget {period}; rein them in"
      - "make procurement deliver 400k without hurting supply"

  - name: reduce_supply_risk
    description: 评审供应商，查看库存和备选报价，再处理断供风险 / review vendors, check stock and other offers, then remedy the weak supply
    steps:
      - {id: vendors, tool: vendor_review, arguments: {vendor: "{vendor}"}}
      - {id: stock, tool: inventory_monitor, arguments: {material: "{material}", warehouse: "{warehouse}"}, supporting: true}
      - {id: supply, tool: supply_chain_manager, arguments: {material: "{material}"}, after: [vendors, stock]}
      - {id: prices, tool: price_compare, arguments: {material: "{material}"}, otherwise: {material: {$from: vendors, path: focus.material}}, supporting: true}
    examples:
      - "摆脱对{vendor}的依赖"
      - "关键物料半年内全部做到双货源，成本涨幅控制在两个点内"
      - "假设{vendor}明天倒闭，我们能撑几天，哪些客户受影响，怎么应对"
      - "港口要是封一个月，对生产、交付和利润的冲击推演一下"
      - "环保限产一来就被人卡脖子，往后不能再这样了"
      - "供应风险怎么破局"
      - "Get us off single sourcing for everything critical"
      - "What happens to output, customers and cash if {vendor} goes under, and how do we prepare?"
      - "Model a six-week port strike and tell me how we ride it out"
      - "We need a China-plus-one sourcing plan"
      - "做个what-if：{vendor}断供加上需求翻倍，怎么扛"
      - "给我一个supply chain韧性建设的roadmap"
      - "{vendor}听说资金链要断了，我们得提前防着"
      - "{material}只有一家在供，心里不踏实，帮我把风险降下来"
      - "{vendor}厂里失火停产了，接下来怎么保住生产"
      - "请制定{material}断供情形下的应急预案"
      - "{material}要是被出口管制了咱们咋活"
      - "台风把南边的路都断了，供货怎么不受影响"
      - "{vendor}放话说要停供，做好最坏的打算"
      - "供应链哪里最脆弱，先给我加固"
      - "what if our vendor goes bust"
      - "{vendor} is being bought by a competitor. Make sure we're not left stranded."
      - "we have one source for {material} and it keeps me up at night"
      - "a flood hit the region our {material} comes from, keep us running"

  - name: reshape_vendor_base
    description: 按绩效、价格和质量决定供应商的去留 / keep, merge or replace vendors by record, price and quality
    steps:
      - {id: vendors, tool: vendor_review, arguments: {vendor: "{vendor}"}}
      - {id: prices, tool: price_compare, arguments: {material: "{material}"}, otherwise: {material: {$from: vendors, path: focus.material}}}
      - {id: quality, tool: quality_inspect, arguments: {product: "{product}", batch: "{batch}", period: "{period}"}, supporting: true}
      - {id: supply, tool: supply_chain_manager, arguments: {material: "{material}"}, after: [vendors, prices], supporting: true}
    examples:
      - "要是{vendor}评分低于七十，就把它的份额转给更好的厂家"
      - "供应商从八十家精简到五十家，留谁去谁，怎么过渡"
      - "进口件国产化的路线帮我规划一下"
      - "便宜的那家总迟到，准时的那家又贵，长期该押哪边"
      - "跟{vendor}续约前，帮我把筹码、底线和退路都想好"
      - "把采购周期缩短一半又不多花钱"
      - "{vendor}提出预付全款换九折，从资金、质量、依赖度看该不该答应"
      - "阿拉想把外地供应商都换成本地的，总账算下来合算伐"
      - "Check {vendor}, and if they score badly line up a replacement and move the volume"
      - "Cut the supplier base by a third without adding risk"
      - "Prepare my negotiating position with {vendor}, including a credible walk-away option"
      - "cheap but late vs pricey but reliable, which way should our sourcing go long term"
      - "plan how we qualify a second source without a quality dip"
      - "{vendor}越来越不像话，想换掉又怕接不上，怎么办"
      - "{material}现在五家在供，想并成两家"
      - "请建立供应商分级和末位淘汰机制"
      - "{vendor}是留是踢，给我个说得过去的结论"
      - "给{material}物色一个能长期合作的战略伙伴"
      - "明年{material}的份额在几家之间怎么分最合理"
      - "供应商队伍良莠不齐，整顿一下"
      - "{vendor}又贵又拖，要么让它改好，要么平稳换人"
      - "Replace {vendor} within a quarter with no gap in supply"
      - "too many small suppliers for {material}, rationalise them"
      - "should we keep {vendor} or move on? make the call and plan it"

  - name: prepare_for_peak
    description: 查看库存、缺口和供应商，再提前采购 / check stock, gaps and vendors, then buy ahead
    steps:
      - {id: stock, tool: inventory_monitor, arguments: {material: "{material}", warehouse: "{warehouse}"}}
      - {id: alerts, tool: stock_alert, arguments: {warehouse: "{warehouse}"}}
      - {id: vendors, tool: vendor_review, arguments: {vendor: "{vendor}"}, supporting: true}
      - {id: buy, tool: procurement_assistant, arguments: {material: {$from: alerts, path: focus.material}, quantity: {$from: alerts, path: focus.quantity}}, after: [stock, vendors], supporting: true}
    examples:
      - "春节前后备多少货才既不停线又不占钱，统筹一下"
      - "旺季别再出现停工待料，你提前替我筹划好"
      - "双十一销量预计翻三倍，全厂要提前做哪些准备"
      - "Come up with a stocking strategy for peak season"
      - "demand doubles in spring, get us ready"
      - "Be ready for a tenfold ramp from {customer} next year"
      - "编制明年的保供计划，资金上限两千万"
      - "旺季快到了，料这块别掉链子"
      - "国庆长假供应商都放假，我们不停产，提前安排好"
      - "{product}下季度要放量一倍，物料保障怎么做"
      - "请做好年末生产高峰的备料筹划"
      - "{customer}说开春订单要加五成，咱得早点预备"
      - "六一八之前{warehouse}该备的都备齐，别多也别少"
      - "去年旺季{material}断了三回，今年不能再来"
      - "过年前后物流要停二十天，怎么扛过去"
      - "马上农忙了要货的多，家里的料心里没底，给张罗张罗"
      - "圣诞单要来了 备货咋按排"
      - "入冬前{material}的冬储怎么做才稳妥"
      - "{product}要上直播大促，后方供应得跟得上"
      - "get us ready for the holiday rush"
      - "Suppliers shut for Lunar New Year; make sure we don't run dry."
      - "{product} sales triple in summer and I want materials lined up in time"
      - "make sure {warehouse} can feed the lines through high season"
      - "busy season starts in six weeks, dont let {material} be the thing that stops us"

  - name: judge_big_order
    description: 对照用料、库存、在手订单和成本判断能否接单 / weigh an order against parts, stock, open orders and cost
    steps:
      - {id: stock, tool: inventory_monitor, arguments: {material: "{material}", warehouse: "{warehouse}"}}
      - {id: figures, tool: business_dashboard, arguments: {period: "{period}"}, supporting: true}
      - {id: bom, tool: bom_manage, arguments: {product: "{product}"}, otherwise: {product: {$from: figures, path: focus.product}}}
      - {id: cost, tool: cost_optimizer, arguments: {product: "{product}"}, otherwise: {product: {$from: figures, path: focus.product}}, supporting: true}
    examples:
      - "库存够就接{customer}这单，不够就算算补料来不来得及"
      - "{customer}突然要{quantity}{unit}{product}，一个月交，我们吃得下吗"
      - "两个大客户抢同一批料，先保谁损失最小"
      - "插一张急单进来，别的客户、用料和利润会被拖成什么样，值得接吗"
      - "大单来了接不接"
      - "这张单价格低量又大，做了到底是赚是赔，会不会拖垮别的单"
      - "Can we take on {quantity} {unit} of {product} for {customer} without wrecking other orders?"
      - "Two customers, one lot of {material}. Figure out who gets it and how we make it up to the other."
      - "这个big order吃下来会不会把资金链搞断"
      - "{customer}想追加两万件{product}，能不能答应"
      - "有个{product}的大单，四十天交货，接了会不会出事"
      - "请论证承接{customer}年度框架订单的可行性"
      - "{product}来了个急单，料够不够、赚不赚钱我都没数，帮我定"
      - "{customer}要把{product}的交期提前半个月，咱敢应吗"
      - "外贸那边谈了十个柜的{product}，吃不吃得消"
      - "这单顶我们仨月的量，接还是推，给句准话"
      - "要是中了标，{product}按期做得出来不，差啥"
      - "{customer}嘅大单接唔接得落"
      - "{product}定单翻倍的话现有的家底能做多少，剩下的怎么办"
      - "Can we commit to 50,000 {product} by March?"
      - "{customer} is dangling a huge contract. Should we say yes?"
      - "a rush order for {product} just landed, work out if it's doable and worth it"
      - "What would it take to fill a triple-size order of {product} on time?"
      - "sales promised {customer} the moon on {product}, can we actually deliver"

  - name: reduce_stock
    description: 对照经营情况找出多余库存，同时留意缺料 / find surplus stock against the business results, minding what is short
    steps:
      - {id: stock, tool: inventory_monitor, arguments: {material: "{material}", warehouse: "{warehouse}"}}
      - {id: results, tool: data_analysis_report, arguments: {period: "{period}"}}
      - {id: alerts, tool: stock_alert, arguments: {warehouse: "{warehouse}"}, supporting: true}
      - {id: figures, tool: business_dashboard, arguments: {period: "{period}"}, supporting: true}
    examples:
      - "库存金额降三成，同时不许断料"
      - "仓库堆得满满的车间还天天喊没料，症结在哪"
      - "把周转天数从七十天做到四十五天"
      - "呆滞料压了两百多万，想办法盘活"
      - "{warehouse}快爆仓了，又不想再租地方，有什么招"
      - "重新设计我们的备料策略，考虑交期波动和资金占用"
      - "想搞零库存，我们这个底子行不行，要过哪几关"
      - "三个仓并成两个，利弊帮我权衡权衡"
      - "临期原料一大堆，怎样用掉损失最小"
      - "消化掉积压库存"
      - "俺就想少压点钱多出点货，你给支个全乎的招"
      - "Shrink inventory by a quarter with zero line stoppages"
      - "How come we're overstocked and short of parts at the same time?"
      - "Turn the dead stock in {warehouse} into cash with the smallest write-off"
      - "double our inventory turns"
      - "Could we survive on just-in-time with the vendors we have?"
      - "Balance service level against tied-up cash across all our materials"
      - "出个去库存的方案"
      - "{material}存了够用两年的，怎么消下去"
      - "{warehouse}里一堆三年没动的东西，想办法变成钱"
      - "{period}库存又涨了，压回去但别影响生产"
      - "安全库存都是拍脑袋定的，帮我理顺，总量要降"
      - "{product}成品压得太多卖不动，怎么办"
      - "we're sitting on far too much {material}"
      - "get the value held in {warehouse} down 20% by year end"

  - name: end_shortages
    description: 找出常缺的物料和背后的供应商，再修复供应 / find what runs short and the vendors behind it, then mend the supply
    steps:
      - {id: alerts, tool: stock_alert, arguments: {warehouse: "{warehouse}"}}
      - {id: vendors, tool: vendor_review, arguments: {vendor: "{vendor}"}, supporting: true}
      - {id: supply, tool: supply_chain_manager, arguments: {material: "{material}"}, after: [alerts, vendors]}
      - {id: stock, tool: inventory_monitor, arguments: {material: "{material}", warehouse: "{warehouse}"}, supporting: true}
    examples:
      - "为什么{material}总是一阵积压一阵短缺"
      - "针对{material}长期紧缺，准备上中下三套方案并比较得失"
      - "为什么供应商评分都挺高，产线却还老断料"
      - "为什么forecast一变我们就乱套，给个improvement plan"
      - "{material}隔三差五就断，彻底解决一下"
      - "产线老是等料，到底怎么回事，别再有下次"
      - "{period}因为缺料停了四次线，必须杜绝"
      - "请提高物料齐套率至98%以上"
      - "{warehouse}总是要用的时候才发现没货，这毛病怎么改"
      - "为什么{material}每到月底就不够用"
      - "天天救火催料，我受够了，给个长久的办法"
      - "{vendor}的料老接不上茬，害得车间干等，想个法子"
      - "缺料停工的时间减少八成"
      - "老是缺那么一两个小件装不了机，咋治"
      - "{product}总因为差料排不上产，从根上理一理"
      - "又段料了 这个月第三回 怎么才能不断"
      - "{material}供应时有时无，要让它稳定下来"
      - "关键物料今年一次都不许断"
      - "stop us running out of {material} every few weeks"
      - "Why do the lines keep starving for parts, and what ends it?"
      - "we had five stockouts {period}. never again"
      - "{warehouse} is forever out of the one thing we need, fix that for good"
      - "Halve the downtime caused by missing materials."
      - "shortages keep wrecking the {product} schedule"

  - name: cover_shortfall
    description: 找出最急的缺料，比价后采购 / find the most urgent gap, compare prices and buy
    steps:
      - {id: alerts, tool: stock_alert, arguments: {warehouse: "{warehouse}"}}
      - {id: stock, tool: inventory_monitor, arguments: {material: "{material}", warehouse: "{warehouse}"}, supporting: true}
      - {id: prices, tool: price_compare, arguments: {material: "{material}"}, otherwise: {material: {$from: alerts, path: focus.material}}, supporting: true}
      - {id: buy, tool: procurement_assistant, arguments: {material: {$from: alerts, path: focus.material}, quantity: {$from: alerts, path: focus.quantity}}, after: [stock, prices]}
    examples:
      - "如果{material}撑不到月底，就挑家靠谱又不贵的补上，撑得到就算了"
      - "看{warehouse}的料够不够下周用，不够的话再决定是买还是用替代料"
      - "只有在新报价比现在便宜五个点以上时才下单，否则维持原样"
      - "哪种料告急就给哪种比价，价钱合适的才买，太贵的另想办法"
      - "If {material} won't last the month, source more from whoever is best; otherwise leave it"
      - "Whichever items turn out to be short, get them covered, provided prices haven't jumped"
      - "如果stock不够就找second source，够的话看能不能再压点价"
      - "快见底的料都想办法补上，钱花得越少越好"
      - "保证下周不停线，该买的你看着安排"
      - "{material}眼看要没了，怎么又快又省地续上"
      - "请在三十万预算内解决当前的物料缺口"
      - "{warehouse}缺的东西按轻重缓急补齐，别买贵了"
      - "我出差十天，这期间别让{material}断了"
      - "{material}只够三天了，赶紧想辙"
      - "钱紧，只补最要命的料，怎么补你拿主意"
      - "{product}后天上线，差的料想办法凑齐"
      - "看着办吧，反正{warehouse}月底前不能有低于安全线的"
      - "{material}要是真不够了就找划算的进点，别压太多"
      - "该补的补 不该补的别乱买 帮我把把关"
      - "keep the lines fed through next week at the lowest cost"
      - "We're nearly out of {material}; do whatever makes sense."
      - "get {warehouse} back to safe levels without overspending"
      - "Plug the most urgent material gaps on a 50k budget"
      - "make sure {material} doesn't run out before the month ends, and don't overpay"

  - name: deliver_on_time
    description: 查看逾期订单、缺料和供应商，再修复供应 / look at late orders, shortages and vendors, then mend the supply
    steps:
      - {id: figures, tool: business_dashboard, arguments: {period: "{period}"}}
      - {id: alerts, tool: stock_alert, arguments: {warehouse: "{warehouse}"}}
      - {id: vendors, tool: vendor_review, arguments: {vendor: "{vendor}"}, supporting: true}
      - {id: supply, tool: supply_chain_manager, arguments: {material: "{material}"}, after: [alerts, vendors], supporting: true}
    examples:
      - "倘若逾期订单比上月多，顺藤摸瓜找到卡点并解决"
      - "准时交付率做到95%以上"
      - "订单老是延期，到底卡在哪个环节，怎么疏通"
      - "把交期从四十五天压到三十天"
      - "手头逾期的单子月底前全部清零，路子你来想"
      - "{machine}要大修两周，怎样把对交货的影响降到最低"
      - "{customer}威胁要撤单，无论如何把这个客户保住"
      - "空运赶货和认罚违约金，综合料况和客户关系选哪个"
      - "订单不少料也不缺，货就是出不去，帮我破破案"
      - "出一份保交付的行动计划，责任和节点都要有"
      - "Lift on-time delivery from 81 to 96 percent"
      - "Why are we always late?"
      - "Clear the overdue backlog by month end, whatever it takes short of losing money"
      - "{machine} will be down for a month; keep our delivery promises anyway"
      - "Knock two weeks off our lead time"
      - "{customer} is about to walk. Work out how to win them back."
      - "OTD拉到98%，inventory还不能涨"
      - "lead time为什么越来越长，怎么拉回来"
      - "Explain why expediting costs tripled and propose a lasting cure"
      - "{customer}的货回回晚，人家要罚款了，怎么扭过来"
      - "{product}交期一拖再拖，把堵点打通"
      - "{period}延误的订单特别多，找到原因别再发生"
      - "欠{customer}的货越积越多，咋个追得回来嘛"
      - "{product} keeps shipping late, get it back on schedule"
      - "we missed a third of our ship dates {period} and that has to change"

  - name: cure_quality_problem
    description: 从缺陷、供应商和产线读数找原因，再调整工艺 / seek the cause in defects, vendors and line readings, then correct the process
    steps:
      - {id: quality, tool: quality_inspect, arguments: {product: "{product}", batch: "{batch}", period: "{period}"}}
      - {id: readings, tool: data_collect, supporting: true}
      - {id: process, tool: process_optimization, arguments: {product: "{product}"}, otherwise: {product: {$from: quality, path: focus.product}}, after: [quality, readings]}
      - {id: vendors, tool: vendor_review, arguments: {vendor: "{vendor}"}, supporting: true}
    examples:
      - "退货突然多了，是来料、工艺还是上次改图闹的，查个水落石出"
      - "客诉三个月内减半"
      - "批次{batch}为啥整批报废，追到根因并防止再犯"
      - "{customer}要8D，从围堵到永久措施都得我们拿出来，你来牵头"
      - "我要零缺陷出货，现在还差哪些功夫"
      - "{product}老开裂，修了三回都没断根，这次彻底解决"
      - "拟一个质量提升计划，涉及供应商、工艺和检验三方面"
      - "这质量咋就稳不住呢，从头到尾捋一遍给个治法"
      - "为什么厂内检验都合格，到客户那边却总出问题"
      - "不加检验员，把漏到客户手里的次品压到万分之五以内"
      - "质量事故怎么根治"
      - "查出来是供应商的责任就换人，是工艺的问题就调参数"
      - "试产三轮都不顺，问题出在设计还是来料，怎么推进"
      - "把售后赔付控制在销售额的千分之三以下"
      - "Trace the spike in returns to its source and make sure it can't recur"
      - "why does {product} pass here and fail at the customer"
      - "is it the supplier, the process or the last design change thats killing our yield"
      - "Draw up a corrective and preventive action plan for the repeat complaints"
      - "stop the warranty claims"
      - "please help, quality is go down since three month and we not know the reason or how to solve"
      - "Depending on how lot {batch} tested, either write it up or hunt down the cause"
      - "今年KPI是PPM降到200，帮我达成"
      - "{product}表面突然起泡，原因不明，查清并解决"
      - "{customer}连着投诉{product}三次了，得有个交代"
      - "{period}不良率为什么翻倍了，怎么压下去"
      - "find out why {product} keeps leaking and cure it"

  - name: contain_bad_lot
    description: 查看检验结果，追溯库存、用料和供应商 / read the inspection results and trace the stock, parts and vendors involved
    steps:
      - {id: quality, tool: quality_inspect, arguments: {product: "{product}", batch: "{batch}", period: "{period}"}}
      - {id: stock, tool: inventory_monitor, arguments: {material: "{material}", warehouse: "{warehouse}"}}
      - {id: bom, tool: bom_manage, arguments: {product: "{product}"}, otherwise: {product: {$from: quality, path: focus.product}}, supporting: true}
      - {id: vendors, tool: vendor_review, arguments: {vendor: "{vendor}"}, supporting: true}
    examples:
      - "万一{batch}这批要召回，牵连多大，损失多少，怎么收场"
      - "市场上出现批量失效，先止损再溯源，具体怎么干你定"
      - "做到任何一件成品都能追溯到原料批次，现在的缺口怎么补"
      - "Lot {batch} failed in the field. Work out how far it spreads and what we do about it."
      - "I want end-to-end traceability from raw lot to shipment, close the gaps"
      - "{batch}发现有安全隐患，已经发出去一部分了，怎么处置"
      - "{product}可能要召回，帮我把局面控制住"
      - "问题料混进了生产，哪些货沾上了，怎么围堵"
      - "请制定{product}的召回应急方案，将损失降至最低"
      - "{customer}在{batch}里吃出异物，事情别闹大，该怎么办"
      - "{material}有一批被污染了，顺着往下追，一件都别流出去"
      - "{batch}被市场抽检判了不合格，后面怎么收拾"
      - "{warehouse}里好的坏的混一块了，得把风险圈住"
      - "客户整柜退回来了，家里同批的货怎么办"
      - "{product}在用户家里冒烟了，先把影响面摸清再定对策"
      - "想搞一次模拟召回，四小时内追得到每一箱"
      - "{batch}出事了 前后几批保不保险 怎么善后"
      - "{vendor}刚承认发错了料，我们都做成成品了，咋补救"
      - "We may have to recall {product}. Get ahead of it."
      - "{batch} is contaminated, contain it before more ships"
      - "bad {material} got into production, how far did it go and what now"
      - "{customer} found a dangerous defect in {batch}; limit the damage"
      - "Make us able to run a recall in one day."
      - "suspect units are out in the field and some still on our shelves, handle it"

  - name: fix_incoming_quality
    description: 对照检验结果评审供应商，再找备选并处理 / set inspection results against vendors, then find other offers and act
    steps:
      - {id: quality, tool: quality_inspect, arguments: {product: "{product}", batch: "{batch}", period: "{period}"}}
      - {id: vendors, tool: vendor_review, arguments: {vendor: "{vendor}"}}
      - {id: prices, tool: price_compare, arguments: {material: "{material}"}, otherwise: {material: {$from: vendors, path: focus.material}}, supporting: true}
      - {id: supply, tool: supply_chain_manager, arguments: {material: "{material}"}, after: [quality, vendors], supporting: true}
    examples:
      - "换了{vendor}以后不良变多，两件事有没有因果关系，接下来怎么处理"
      - "合格率若没达标就往下追是谁家的料，达标了就出个汇总"
      - "为啥来料问题年年整改年年有"
      - "来料合格率提到99%"
      - "{vendor}送来的货一批不如一批，怎么治"
      - "{material}进厂老是不达标，从源头解决"
      - "请制定供应商质量改善计划，半年内来料不良减半"
      - "{period}退给供应商的货特别多，得管管了"
      - "外购件的毛病总是上了线才发现，怎么挡在门外"
      - "{vendor}样品挺好大货就拉胯，拿它怎么办"
      - "{material}每批成分都不一样，害得我们跟着遭殃，想个办法"
      - "外协回来的件不良太高，是帮扶还是换人"
      - "想让主要供应商做到免检，得怎么推"
      - "{vendor}的{material}又不和格 第四回了 给个了断"
      - "{product}的不良多半出在买来的零件上，把上游管好"
      - "供应商以次充好怎么防"
      - "来料让步接收成了家常便饭，这风气要刹住"
      - "Get supplier defects under 500 ppm"
      - "{vendor} keeps sending out-of-spec parts and it has to stop"
      - "incoming {material} is all over the place, make it consistent"
      - "Why are we rejecting so many deliveries {period}, and what do we do about the suppliers?"
      - "bought-in parts are ruining {product}, fix it at the source"
      - "i want {vendor} to shape up on quality or be gone"

  - name: meet_market_rules
    description: 核对合规和用料，查找文件和检验依据 / check compliance and parts, and find the documents and test results
    steps:
      - {id: limits, tool: compliance_check, arguments: {product: "{product}"}}
      - {id: bom, tool: bom_manage, arguments: {product: "{product}"}, otherwise: {product: {$from: limits, path: focus.product}}}
      - {id: documents, tool: document_agent, supporting: true}
      - {id: quality, tool: quality_inspect, arguments: {product: "{product}", batch: "{batch}", period: "{period}"}, supporting: true}
    examples:
      - "{product}想卖到欧洲，认证、用料、成本、供货都得过关，帮我张罗"
      - "新法规明年生效，用最小的代价让全线产品达标"
      - "Make {product} sellable in the US at a price that works"
      - "{product}要出口日本，法规上还差什么，怎么补"
      - "想给{product}拿下CE认证，帮我把路铺好"
      - "新国标下半年实施，{product}得赶在那之前达标"
      - "请确保出口产品全部满足REACH和RoHS要求"
      - "{customer}要求{product}不含PFAS，我们怎么做到并证明"
      - "{product}在海关因为有害物质被扣了，以后怎么避免"
      - "打算进中东市场，产品准入这关怎么过"
      - "欧盟碳关税和电池法要来了，对我们的产品意味着啥，怎么准备"
      - "{product}想做成食品级的，要跨哪些门槛"
      - "{product}的3C快到期，标准又换版了，别影响销售"
      - "东西想卖给老外，人家那些规矩咱不懂，帮忙整明白弄合格"
      - "{product}铅含量擦着限值走，想彻底消除这个合规隐患"
      - "出囗美国 {product} 要过UL 怎么搞"
      - "客户要全套无冲突矿产和环保声明，得让产品经得起查"
      - "Get {product} ready for export to the EU"
      - "new safety rules hit in January, make sure {product} is still legal to sell"
      - "What would it take to get {product} through FDA clearance?"
      - "we want to sell in California without a Prop 65 problem"
      - "{customer} needs {product} halogen-free and documented, get us there"
      - "Close our regulatory gaps before we enter the UK market."

  - name: pass_audit
    description: 检查合规、质量、文件和主数据 / go over compliance, quality, documents and master data
    steps:
      - {id: limits, tool: compliance_check, arguments: {product: "{product}"}}
      - {id: quality, tool: quality_inspect, arguments: {product: "{product}", batch: "{batch}", period: "{period}"}}
      - {id: documents, tool: document_agent, supporting: true}
      - {id: faults, tool: data_inspection, supporting: true}
    examples:
      - "让{product}达到车规客户的要求，缺什么补什么"
      - "下周{customer}来验厂，确保我们一次通过"
      - "ISO9001复审快到了，全面摸底，把短板补齐"
      - "备战年底审计"
      - "我们离IATF16949还有多远，怎么走过去"
      - "环保督察随时会来，哪些地方可能出事，按轻重缓急整改到位"
      - "投资人要做尽调，经营、质量、数据哪块经不起问，提前补救"
      - "要进大厂的合格供方名录，咱够格吗，不够怎么追"
      - "上次审核开了七个不符合项，这回一个都不能再有"
      - "飞行检查要是明天就到，咱们各方面顶不顶得住，先救哪头"
      - "Get us audit-ready"
      - "{customer} audits us in ten days. Where would we fail and how do we shore it up?"
      - "What stands between us and AS9100, and in what order do we tackle it?"
      - "Buyers start due diligence soon, so find the skeletons and deal with them first"
      - "下个月customer audit，帮我们做到fully ready"
      - "麻烦做一份迎接体系外审的整改方案，按风险高低排好"
      - "Give me a step-by-step plan to pass the recertification with no major findings"
      - "{customer}月底来审{product}的过程，别让人挑出毛病"
      - "安监局要来检查，提前把隐患清掉"
      - "GMP检查在即，请组织全面迎检准备"
      - "{customer}二方审核上回只拿了C，这回要拿A"
      - "内审走过场好几年了，真来人查怕露馅，帮我补补课"
      - "{customer} is sending auditors for {product}; I want no surprises"
      - "surveillance audit in three weeks and we're nowhere near prepared"

  - name: substitute_material
    description: 从合规、价格、用料和成本评估替代料 / judge a substitute by compliance, price, parts and cost
    steps:
      - {id: limits, tool: compliance_check, arguments: {product: "{product}"}}
      - {id: bom, tool: bom_manage, arguments: {product: "{product}"}, otherwise: {product: {$from: limits, path: focus.product}}, supporting: true}
      - {id: prices, tool: price_compare, arguments: {material: "{material}"}, otherwise: {material: {$from: bom, path: focus.material}}}
      - {id: cost, tool: cost_optimizer, arguments: {product: "{product}"}, otherwise: {product: {$from: limits, path: focus.product}}, supporting: true}
    examples:
      - "{product}合规要是过不了，就找能替换的材料并算清代价"
      - "把{product}的外壳由金属换成塑料，从成本、法规、供货到质量全面论证"
      - "{material}明年被禁用，所有相关产品都要平稳过渡"
      - "芯片停产了，最后囤一批还是重新设计"
      - "{material}用再生料顶三成，划不划算，会不会出事，怎么试"
      - "Is the cheaper grade of {material} still a win once scrap, compliance and lead time are counted?"
      - "unless {product} is already compliant, find substitutes and cost them"
      - "Design {material} out of our whole range before the ban"
      - "给{product}设计一个替代料导入方案，验证、切换、旧料消耗都包括"
      - "给{material}找个替代品，性能不降，价格更低"
      - "{product}里不想再用{material}了，换成什么好，怎么换"
      - "{material}买不到了，用别的顶上行不行，有啥风险"
      - "请论证{product}改用环保材料的可行性"
      - "{material}换成低一档的牌号，能不能行"
      - "包装想从塑料改成纸的，帮我通盘考虑"
      - "{customer}不让用{material}了，得找个合规又不贵的代用料"
      - "{product}以铝代铜这条路走不走得通"
      - "{material}太贵 想找平替 别出问题就行"
      - "想把{product}的溶剂型原料改成水性的，怎么过渡"
      - "find a safe, cheaper alternative to {material}"
      - "Could {product} be made with recycled feedstock instead? Think it through."
      - "{material} is being discontinued and we need something to take its place"
      - "swap {material} out of {product} without breaking any rules"
      - "Move our range to bio-based materials at a cost we can bear"

  - name: roll_out_change
    description: 评审变更及其影响，查看库存和物料清单 / review a change and its impact, with the stock and parts it touches
    steps:
      - {id: review, tool: ecr_reviewer, arguments: {change_id: "{change_id}"}}
      - {id: impact, tool: change_analyst, arguments: {change_id: "{change_id}"}, otherwise: {change_id: {$from: review, path: focus.change_id}}}
      - {id: stock, tool: inventory_monitor, arguments: {material: "{material}", warehouse: "{warehouse}"}, supporting: true}
      - {id: bom, tool: bom_manage, arguments: {product: "{product}"}, otherwise: {product: {$from: impact, path: focus.product}}, supporting: true}
    examples:
      - "{change_id}要是波及在手订单就先想补救办法，不波及就走评审"
      - "{change_id}什么时候切换最合适，旧料报废最少还不耽误交货"
      - "工程变更太频繁，把数量降下来，从源头治"
      - "几个变更互相打架，排个落地顺序，让成本和风险都最小"
      - "上回改版之后成本和不良双双上升，复盘一下，看要不要退回去"
      - "让变更从提出到落地不超过一周"
      - "新旧版本并行还是一刀切，帮我拿个主意并说明代价"
      - "为什么每次改设计都留下一堆废料，怎样避免"
      - "{change_id}落地后没见到预期的节省，钱去哪了，下一步咋整"
      - "only go ahead with {change_id} if it strands no stock, else work out a better cutover"
      - "Sequence the open engineering changes so that cost and disruption are lowest"
      - "Ever since {change_id} things have gone downhill. Establish whether it's to blame and whether to roll back."
      - "why do our design changes never deliver the savings promised"
      - "把{change_id}稳稳当当落下去，别出乱子"
      - "{change_id}该不该批，批了以后怎么切"
      - "{product}要改版，新旧交替别造成呆料和停线"
      - "请统筹{change_id}的实施，确保各部门步调一致"
      - "{customer}催着{change_id}下月生效，来得及吗，怎么安排"
      - "图纸改了车间还按老的做，这种事怎么杜绝"
      - "变更单压了一堆没人管，理出个头绪来推下去"
      - "{change_id}一上，库里的旧件咋办，损失越小越好"
      - "roll out {change_id} with no scrap and no missed orders"
      - "Is {change_id} worth the disruption, and when should it cut in?"
      - "get the redesign of {product} into production smoothly"

  - name: launch_product
    description: 检查新产品的用料、成本、合规和生命周期状态 / check a new product's parts, cost, compliance and lifecycle state
    steps:
      - {id: limits, tool: compliance_check, arguments: {product: "{product}"}, supporting: true}
      - {id: bom, tool: bom_manage, arguments: {product: "{product}"}, otherwise: {product: {$from: limits, path: focus.product}}}
      - {id: cost, tool: cost_optimizer, arguments: {product: "{product}"}, otherwise: {product: {$from: limits, path: focus.product}}}
      - {id: lifecycle, tool: plm_brain, arguments: {product: "{product}"}, otherwise: {product: {$from: limits, path: focus.product}}, supporting: true}
    examples:
      - "新品三个月内量产，目标成本不超过六十块"
      - "想做一款低配版{product}打下沉市场，可不可行"
      - "{product}从试产转量产，还有哪些坑要填"
      - "用现有的料和供应商能开发出什么更赚钱的东西"
      - "下一代产品减重两成，成本不增，还得过认证"
      - "Launch the new model by Q3 under a forty dollar unit cost"
      - "Is a budget version of {product} worth doing?"
      - "Take {product} from pilot to volume without the usual chaos"
      - "NPI周期砍一半，瓶颈你来找"
      - "我想知道为什么新品一上量就亏钱，以及该先改哪儿"
      - "{product}下个月上市，方方面面都得准备到位"
      - "新品{product}要按期投产，帮我把风险排掉"
      - "想在{product}的基础上出个升级款，怎么推进"
      - "请评估{product}是否具备量产条件，不具备的设法补齐"
      - "{customer}要定制一款新的，从打样到批量怎么走最快"
      - "{product}样机出来了，接下来咋变成能卖钱的货"
      - "新品导入总是拖期超支，这次要顺顺当当"
      - "{product}首批就要赚钱，上市前还得做哪些功课"
      - "准备上一条新产品线，设计、用料、认证心里都没谱"
      - "{product}要NPI了 帮忙把把关 别翻车"
      - "Get {product} to market by spring"
      - "we're introducing {product} next quarter, make sure nothing's been missed"
      - "Turn the {product} prototype into something we can build at volume."
      - "plan the launch of a premium variant for {customer}"

  - name: phase_out_product
    description: 查看生命周期、剩余库存、在手订单和用料 / look at lifecycle state, leftover stock, open orders and parts
    steps:
      - {id: stock, tool: inventory_monitor, arguments: {material: "{material}", warehouse: "{warehouse}"}}
      - {id: figures, tool: business_dashboard, arguments: {period: "{period}"}, supporting: true}
      - {id: lifecycle, tool: plm_brain, arguments: {product: "{product}"}, otherwise: {product: {$from: figures, path: focus.product}}}
      - {id: bom, tool: bom_manage, arguments: {product: "{product}"}, otherwise: {product: {$from: figures, path: focus.product}}, supporting: true}
    examples:
      - "{product}准备退市，剩料、在手订单和售后怎么收尾"
      - "新产品上市策略帮我定一下，得考虑老款的库存"
      - "Phase out {product} with minimal leftovers and no angry customers"
      - "{product}快EOL了，怎么退场损失最少"
      - "{product}不想做了，怎么停最干净"
      - "老款年底下线，专用料别剩一堆"
      - "请制定{product}的停产退市计划"
      - "{product}一年卖不了几台，还留不留，不留怎么收场"
      - "新款上来以后{product}怎么慢慢退出"
      - "型号太多了，把那些老掉牙的有序淘汰掉"
      - "{product}要停了，{customer}还要五年备件，怎么安排"
      - "{product}最后一批做多少，才能把{material}正好用完"
      - "{product}到寿命末期了，后事帮我料理一下"
      - "僵尸产品清一清，别留下死库存"
      - "{product}准备挺产 尾巴怎么收"
      - "{customer}那个项目结束了，专供的产品和料怎么退出"
      - "{product}唔做啦，剩低啲料同订单点收尾"
      - "砍掉一个老系列，售后和在手单都不能出问题"
      - "retire {product} by June with as little write-off as possible"
      - "Plan the end of life of our legacy range."
      - "is it time to kill {product}, and how would we wind it down"
      - "we're sunsetting {product}; don't leave me holding a pile of {material}"
      - "Move {customer} off the old model and shut it down cleanly"
      - "discontinue the slow old SKUs in an orderly way"

  - name: clean_master_data
    description: 找出问题数据，分类、纠正后同步 / find faulty records, classify and correct them, then synchronise
    steps:
      - {id: faults, tool: data_inspection}
      - {id: classify, tool: data_identify, supporting: true}
      - {id: repair, tool: data_repair, after: [faults, classify]}
      - {id: sync, tool: SCSAI_sync, after: [repair], supporting: true}
    examples:
      - "账实老对不上，找到源头，从流程上杜绝"
      - "物料种类砍掉四分之一，尽量通用化"
      - "让主数据准确率达到99%并且长期保持"
      - "数据治理从何入手"
      - "一物多码修了又冒出来，找到病根，别再反复"
      - "各部门报上来的数互相矛盾，我要以后只有一个口径"
      - "Reduce our part count by standardising across product families"
      - "Get master data to a state we can trust and keep it there"
      - "Duplicates return after every cleanup; find where they come from and end it"
      - "Set out a data governance strategy for the next year"
      - "来个主数据长效治理方案，别光修一回就完事"
      - "物料档案乱成一锅粥，给我收拾利索"
      - "{material}在系统里有好几个码，害得老买重，这类问题要根除"
      - "请于年底前完成主数据的全面清理和规范"
      - "{product}的资料错漏百出，领料老领错，想彻底弄干净"
      - "{vendor}一家建了三个户头，供应商档案该好好治治了"
      - "系统里的数没人敢信，怎么让大家重新信起来"
      - "{warehouse}的物料单位、分类都是乱填的，得规范起来"
      - "基础数剧太烂 MRP跑不准 想办法"
      - "编码规则各搞各的，想统一起来"
      - "our item master is a swamp, make it usable"
      - "bad records for {product} keep causing wrong orders, end that"
      - "Get duplicate and incomplete records below one percent."
      - "nobody trusts the data on {material} or anything else, sort it out"

  - name: migrate_or_sync_systems
    description: 检查数据和系统，纠正后同步 / check the data and the system, correct the records, then synchronise
    steps:
      - {id: faults, tool: data_inspection}
      - {id: health, tool: system_health_check, supporting: true}
      - {id: repair, tool: data_repair, after: [faults], supporting: true}
      - {id: sync, tool: SCSAI_sync, after: [repair, health]}
    examples:
      - "体检下来错误超过一百条的话先修再同步，少的话直接同步"
      - "先探探系统扛不扛得住，扛得住再导{file}，导完有毛病就接着处理"
      - "新系统三个月后上线，数据这块要做到万无一失"
      - "收购来的那家厂，物料、供应商和产品资料要并进来，怎么并最稳"
      - "PLM和现场两套数总不一致，搞清楚是哪一步坏的并建立机制"
      - "规划一下工厂数字化转型的步骤"
      - "Should the data prove dirty, clean it before syncing, and if that fails find another route"
      - "We go live on a new ERP in June. Make sure our records aren't what sinks it."
      - "merge the acquired plant's parts and vendors into ours with no disruption"
      - "master data要达到能上MES的水平，差的都补上"
      - "老系统的东西要全搬到PLM里，不能丢不能错"
      - "{product}在ERP和PLM里版本对不上，以后要始终一致"
      - "请制定系统切换方案，保证业务不中断"
      - "想把几个厂区的系统打通，数据只维护一遍"
      - "{change_id}在PLM里改了这边却没变，这种脱节要根治"
      - "SCSAI要升级大版本，怎么保证数据平稳过去"
      - "还在用表格管图号和物料，想整个迁到系统里"
      - "同步老是失败，两边越差越多，想个长久的办法"
      - "{warehouse}要上新的仓储系统，上线前的数据准备你来统筹"
      - "{product}全系列的资料要迁进SCSAI，别把垃圾也带过去"
      - "Move everything onto the new PLM without losing a record"
      - "ERP and SCSAI disagree about {product}; get them aligned and keep them so"
      - "plan a safe cutover from the legacy system"
      - "i want one source of truth across our systems by Q2"

  - name: grow_data_assets
    description: 为数据估值，检查、分类并纠正 / value the data, then inspect, classify and correct it
    steps:
      - {id: value, tool: data_valuation}
      - {id: faults, tool: data_inspection}
      - {id: classify, tool: data_identify, supporting: true}
      - {id: repair, tool: data_repair, after: [faults, classify], supporting: true}
    examples:
      - "想让数据资产入表，从现状到达标中间的事都替我安排了"
      - "脏数据一年害我们损失多少钱，先治哪块最见效"
      - "厂里攒了十年的数据，怎么变成钱"
      - "想拿数据去银行质押融资，得做哪些准备"
      - "请制定数据资产管理规划，提升数据价值"
      - "哪些数据最值钱，该重点养哪块"
      - "{product}多年的工艺数据能不能对外卖，怎么弄"
      - "融资前想把数据资产的估值做高一些"
      - "{customer}想买我们的数据，该不该卖，怎么开价"
      - "数据要挂到交易所去，离上架还差什么"
      - "都说数据是资产，咱这堆东西咋盘活"
      - "董事会问数据治理的投入值不值，帮我论证"
      - "把家底数据盘清楚，分好级，让它产生效益"
      - "数据资厂化 怎么起步"
      - "{period}新攒下的生产数据别白放着，想让它发挥价值"
      - "明年数据资产的价值要翻一番"
      - "想申报数据要素试点，怎么让我们的数据拿得出手"
      - "turn our factory data into a real asset"
      - "How do we get our data onto the balance sheet?"
      - "Investors ask what our data is worth; make the answer a good one."
      - "could the test data from {product} earn us money, and how"
      - "find a way to monetise ten years of production records"
      - "raise the value of our data before we sell the company"
      - "we should be getting more out of the data we hold, where to begin"

  - name: keep_it_running
    description: 检查系统和数据，处理积压任务并恢复同步 / check the system and its data, work off stuck tasks and synchronise again
    steps:
      - {id: health, tool: system_health_check}
      - {id: faults, tool: data_inspection}
      - {id: queue, tool: auto_loop, after: [health], supporting: true}
      - {id: sync, tool: SCSAI_sync, after: [health, faults], supporting: true}
    examples:
      - "系统一到月底就拖垮业务，把任务积压、数据量和资源的关系理清再给对策"
      - "系统老卡老掉线，彻底治一治"
      - "保证盘点那几天系统不出故障"
      - "请提升信息系统的稳定性，可用率达到99.9%"
      - "{period}系统崩了三回，查明原因别再崩"
      - "服务器要是哪天挂了，厂子怎么不停摆"
      - "{warehouse}扫码一到下午就转圈，影响发货，想办法"
      - "用的人越来越多，系统还撑得住吗，怎么提前应对"
      - "磁盘隔几天就满，总靠人删不是个事"
      - "电脑里那套系统慢得要死，工人都骂娘了，给整快点"
      - "夜里的任务老跑失败，早上数都不对，要根治"
      - "系通三天两头出毛病 怎么才能省心"
      - "放长假没人值班，IT这块别出事"
      - "{customer}要跟我们系统直连，先得保证咱这边靠得住"
      - "不加硬件，让系统响应快一倍"
      - "给信息系统做个容灾和防宕机的方案"
      - "{period}接口老超时，业务都受影响了，怎么稳住"
      - "make our systems stop falling over"
      - "We had two outages {period}. Find out why and prevent a third."
      - "the software crawls every Monday morning, cure it"
      - "Get IT ready to handle twice the load"
      - "terminals in {warehouse} keep freezing and it's costing us shifts"
      - "what if the server dies during month-end close, are we covered"
      - "i want 99.9 uptime without hiring another admin"

  - name: clear_task_backlog
    description: 分出需要拍板和评审的事，再处理队列 / set apart what needs a decision or a review, then work through the queue
    steps:
      - {id: decisions, tool: boss_assistant}
      - {id: health, tool: system_health_check, supporting: true}
      - {id: queue, tool: auto_loop, after: [decisions, health]}
      - {id: review, tool: ecr_reviewer, arguments: {change_id: "{change_id}"}, supporting: true}
    examples:
      - "把人工处理的杂事减少一半，哪些环节能交给系统，按什么节奏推"
      - "待办堆了几百条，想办法这周消化完"
      - "审批老是卡着不动，怎么让流程转起来"
      - "请清理历史积压事项，并防止再次堆积"
      - "{period}攒下的活儿太多了，分个轻重给处理掉"
      - "休假回来一堆事压着，帮我理顺，该我拍板的留给我"
      - "队列越排越长，是哪儿堵了，疏通一下别再堵"
      - "什么事都等我签字，想让日常的自己跑起来"
      - "文员走了俩，单据处理不能落下，怎么办"
      - "{warehouse}的单据积了半个月没处理，得赶上来"
      - "年底前所有挂着的任务要清零"
      - "代办事项越来越多 跟本做不完 想个招"
      - "任务平均要等三天才有人处理，缩到半天"
      - "{customer}的事在内部流程里躺了两周，这种积压不能再有"
      - "重复性的活儿尽量自动化，让人腾出手来"
      - "事情多到做唔晒，帮我谂办法清咗佢"
      - "{change_id}这类单子总在排队，整体办事效率得提上去"
      - "dig us out of the pile of pending tasks"
      - "Approvals take forever; get things flowing."
      - "the queue doubled {period}, bring it down and keep it down"
      - "I'm drowning in open items, get me to zero by Friday"
      - "Automate the routine paperwork so that only exceptions reach me."
      - "why does work keep piling up in the system and how do we catch up"
      - "paperwork for {warehouse} is weeks behind, get on top of it"

  - name: review_business
    description: 查看经营结果、待决事项和最弱产品的成本 / read the results, the open decisions and the weakest product's cost
    steps:
      - {id: results, tool: data_analysis_report, arguments: {period: "{period}"}}
      - {id: figures, tool: business_dashboard, arguments: {period: "{period}"}}
      - {id: decisions, tool: boss_assistant, supporting: true}
      - {id: cost, tool: cost_optimizer, arguments: {product: "{product}"}, otherwise: {product: {$from: results, path: focus.product}}, supporting: true}
    examples:
      - "手里只有一百万，投在备料、改工艺还是换供应商上回报最高"
      - "明年预算怎么定才合理，结合今年的成本、销量和供应情况推一推"
      - "明年主推哪几款、砍掉哪几款，给我一个有依据的取舍"
      - "从代工转做自有品牌，家底撑不撑得起"
      - "我刚接手这个厂，摸清底细后给我一个百日整顿思路"
      - "质量、成本、交期今年只能主攻一个，选哪个，怎么打"
      - "对标行业头部，把差距一项项追平"
      - "今年目标还差四成没完成，剩下几个月怎么追"
      - "感觉厂里哪哪都不对劲，你深挖一下，对症下药"
      - "最大的客户要是跑了，产品结构和采购该怎么调"
      - "废品多交期慢库存高这几个毛病是不是一个原因引起的帮我弄明白然后治一治"
      - "what shoud we do if orders drop 40% next year"
      - "I have 300k to invest in operations. Where does it do the most good?"
      - "Develop a turnaround plan for the plant"
      - "Which lines should we grow, fix or kill?"
      - "Hi, I've just taken over as GM. Diagnose the whole operation and map out my first 90 days, thanks."
      - "Put together a contingency plan for losing our biggest account"
      - "um so basically i want less waste less stock and faster shipping figure out how we get there"
      - "Hit the annual target despite the weak first half"
      - "Grow revenue 20% on the same inventory"
      - "{customer}的份额为什么被对手抢走了，价格质量交期都查查，再说怎么夺回来"
      - "复盘{period}的经营得失，定下一步的重点"
      - "明年的经营计划帮我搭起来"
      - "{period}的情况要向股东交代，问题和打法都得想清楚"
      - "厂子现在最大的隐患是什么，我该先抓哪件"
      - "take stock of how we did {period} and set priorities"
      - "Shape next year's operating plan."

  - name: free_up_cash
    description: 查看应收、库存占用和待决事项 / look at receivables, cash tied up in stock and the open decisions
    steps:
      - {id: figures, tool: business_dashboard, arguments: {period: "{period}"}}
      - {id: stock, tool: inventory_monitor, arguments: {material: "{material}", warehouse: "{warehouse}"}}
      - {id: results, tool: data_analysis_report, arguments: {period: "{period}"}, supporting: true}
      - {id: decisions, tool: boss_assistant, supporting: true}
    examples:
      - "下个月现金缺口八十万，从库存、应收和采购里挤出来"
      - "账面有利润却发不出货款，怎么回事，怎么扭转"
      - "改善现金流"
      - "回款周期缩短二十天，又不能得罪大客户"
      - "要是{customer}拖半年不付钱，厂子顶得住不，得提前做啥"
      - "银行要抽贷，三个月内不靠借钱活下来"
      - "给客户放宽账期换订单，这笔买卖长远看合不合适"
      - "资金占用太大了，帮我腾出五百万来"
      - "收入没变现金却少了一大截，请追查来龙去脉并提出对策"
      - "淡季怎么熬过去"
      - "Free up two million in working capital"
      - "We're profitable on paper yet always out of cash, untangle that for me"
      - "Get through the slow season without borrowing"
      - "Would longer payment terms for bigger orders leave us better off overall?"
      - "cash flow太紧，想办法撑到Q4"
      - "请制定应收账款压降方案，同时评估对销量的副作用"
      - "Why is cash tighter every quarter, and what would reverse it?"
      - "{customer}欠了一百多万一直不给，怎么要回来又不伤和气"
      - "{period}回款太差，工资都悬了，想办法"
      - "逾期应收三个月内压掉一半"
      - "外头欠账一大堆收不回来，咋整"
      - "{customer}的账期越拖越长，坏账风险怎么控"
      - "bring DSO down from 75 days to 50"
      - "{customer} pays later every month and it's choking us"
      - "collections were poor {period}; get the cash in"

# Goals that no playbook suits.
goals:
  - "去越南设分厂和在本地扩产，两条路比一比哪条更好走"
  - "年底搬厂房，期间不断供不丢单"
  - "Plan the site move so no customer feels it"
  - "Decide whether consolidating to one site pays off, risks included"
  - "一线员工流失太厉害，怎么把人留住"
  - "年后招不到焊工，帮我想想办法"
  - "设计一套车间计件工资和绩效方案"
  - "想盖一栋新厂房，从报建到完工怎么推进"
  - "被同行告了专利侵权，这官司怎么打"
  - "把我们的品牌在短视频上做起来"
  - "明年想多开发二十个海外客户"
  - "两个车间主任不对付，队伍怎么带"
  - "员工食堂怨声载道，改善一下"
  - "儿子不愿接班，厂子的传承怎么安排"
  - "给核心骨干搞个股权激励"
  - "年会要办得热闹又省钱，你来策划"
  - "三年内培养出一批能顶事的班组长"
  - "工伤赔偿谈不拢，怎么妥善了结"
  - "厂房租约快到期，房东要涨租，怎么谈"
  - "跟{customer}的合同纠纷要上仲裁了，怎么争取赢面"
  - "下个月的行业展会怎么办出效果"
  - "宿舍和停车位都不够用，规划一下"
  - "Cut staff turnover on the night shift by half"
  - "we need to hire thirty operators by spring, figure out how"
  - "Prepare us for the union negotiations."
  - "get our website to the top of search results"
  - "Plan the roof replacement and the new car park"
  - "{vendor} is suing us for defamation, what's our strategy"
  - "build a culture where people speak up"
