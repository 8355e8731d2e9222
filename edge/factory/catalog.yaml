# The factory pack: the tools of the BossAgents digital staff.
include:
  - pools.yaml
  - examples/purchasing.yaml
  - examples/stock_and_products.yaml
  - examples/quality_and_business.yaml
  - examples/data_and_documents.yaml
  - examples/not_calls.yaml
  - playbooks.yaml
  - staff/records.yaml
  - staff/rules.yaml
  - staff/supply.yaml
  - staff/products.yaml
  - staff/business.yaml
# `mtrouter train` reads these too, and writes catalog.tuning.npz.
training:
  - training/names.yaml
  - training/purchasing.yaml
  - training/products.yaml
  - training/business.yaml
  - training/data.yaml
  - training/others.yaml

# What goals set targets for, and the fields of a result that say by how many per cent each improves.
measures:
  cost: {words: '成本|降本|费用|开支|支出|花费|能耗|\b(costs?|spend\w*|expenses?)\b', fields: 'cost_(reduction|saving)_(percent|pct)'}
  stock: {words: '库存|存货|\b(stock|inventory)\b', fields: 'stock_reduction_(percent|pct)'}
  yield: {words: '良率|合格率|不良|废品|\b(yield|pass rate|defects?|scrap)\b', fields: 'yield_gain_(percent|pct)'}

# Evidence for the classifier. Alone these decide nothing: many simple requests hold a "complex" word.
complexity:
  simple:
    - '^(查|看|多少|有没有|是什么)'
    - '^(帮我查|帮我看看|告诉我)'
    - '^(库存|价格|BOM|供应商|订单)\s*(是|为|多少)'
    - '^(show|check|list|how many|how much)\b'
  complex:
    - '优化|改进|提升|降低|减少|增加|\b(optimi[sz]e|improve|raise|reduce|cut|increase)\b'
    - '分析|评估|对比|规划|制定|\b(analy[sz]e|assess|evaluate|work out|figure out)\b'
    - '为什么|什么原因|如何处理|怎么办|\b(why|root cause|what should we)\b'
    - '工艺|流程|方案|策略|计划|\b(plan|strategy|roadmap|proposal)\b'
    - 'BOM成本|供应链|质量管控|安全合规'

tools:
  - name: procurement_assistant
    description: 采购物料：找供应商、确认、下采购单 / buy a material and raise the purchase order
    staff_id: DS-PROC-001
    effect: write
    run: {pipeline: procurement_assistant}
    keywords: [采购, 询价, 下单, procurement, order, inquiry]
    patterns:
      - '(采购|订购|购买)(?P<quantity>[\d.]+)(?P<unit>吨|公斤|千克|个|件|箱)(?P<material>.+)'
    parameters:
      type: object
      properties:
        material: &material {type: string, description: 物料 / the material}
        quantity: {type: number, exclusiveMinimum: 0, description: 数量 / how much to buy}
        unit: {type: string, description: 单位 / the unit of the quantity}
        vendor: &vendor {type: string, description: 供应商 / the vendor}
      required: [material, quantity]

  - name: price_compare
    description: 比较各供应商对一种物料的报价 / compare vendors' prices for a material
    staff_id: DS-PROC-001
    effect: read
    run: {pipeline: price_compare}
    keywords: [比价, 价格对比, price comparison]
    patterns: ['(?P<material>.+?)的?(比价|价格对比)', 'compare prices (for|of) (?P<material>.+)']
    parameters: {type: object, properties: {material: *material}, required: [material]}

  - name: vendor_review
    description: 供应商的评分、交付记录和资质 / scores, delivery record and qualifications of vendors
    staff_id: DS-VEN-001
    effect: read
    run: {pipeline: vendor_review}
    keywords: [供应商绩效, 供应商评审, supplier performance, supplier review]
    patterns: ['(查|看)?一?下?(?P<vendor>.+?)的(评分|绩效|资质)']
    parameters:
      type: object
      properties:
        vendor: *vendor
        max_score: {type: number, minimum: 0, maximum: 100, description: 评分上限 / only vendors under this score}

  - name: supply_chain_manager
    description: 找出断供和问题供应商并处理 / find supply breaks and failing vendors, and remedy them
    staff_id: DS-PROC-001
    effect: write
    run: {pipeline: supply_chain_manager}
    keywords: [供应链, 供应链修复, supply chain]
    parameters: {type: object, properties: {material: *material}}

  - name: inventory_monitor
    description: 查询物料库存 / how much of a material is in stock, and where
    staff_id: DS-STOCK-001
    effect: read
    run: {pipeline: inventory_monitor}
    keywords: [库存, 库存状态, inventory status]
    patterns:
      - '(查询?|看)?一?下?(?P<material>.+?)的?库存'
      - '(?P<material>.+?)还(剩|有)多少'
      - '(check |show )?(the )?(stock|inventory) (of|for) (?P<material>.+)'
    parameters:
      type: object
      properties:
        material: *material
        warehouse: &warehouse {type: string, description: 仓库 / the warehouse}

  - name: stock_alert
    description: 低于安全库存或快用完的物料 / items under their safety stock or running out
    staff_id: DS-STOCK-001
    effect: read
    run: {pipeline: stock_alert}
    keywords: [库存预警, 缺料, stock warning]
    patterns: ['(查|看)?一?下?(?P<warehouse>.+?)的?库存预警']
    parameters: {type: object, properties: {warehouse: *warehouse}}

  - name: cost_optimizer
    description: 产品的成本构成和成本动因 / cost breakdown of a product, and its cost drivers
    staff_id: DS-COST-001
    effect: read
    run: {pipeline: cost_optimizer}
    keywords: [成本优化, 降本, BOM成本, cost optimization]
    patterns: ['(查|看)?一?下?(?P<product>.+?)的?成本(构成|明细|结构)', 'cost breakdown (of|for) (the )?(?P<product>.+)']
    parameters: &needs_product
      type: object
      properties:
        product: &product {type: string, description: 产品 / the product}
      required: [product]

  - name: bom_manage
    description: 查看产品的物料清单 / show a product's bill of materials
    staff_id: DS-DATA-001
    effect: read
    run: {pipeline: bom_manage}
    keywords: [BOM, 物料清单, 产品结构, bill of materials]
    patterns: ['(查|看)?一?下?(?P<product>.+?)的?(BOM|物料清单)', '(show )?(the )?BOM (of|for) (the )?(?P<product>.+)']
    parameters: *needs_product

  - name: process_optimization
    description: 运行产品的工艺参数优化流程 / run the process-parameter workflow for a product
    staff_id: DS-PROCESS-OPT-001
    effect: write
    run: {pipeline: process_optimization}
    keywords: [工艺优化, 降本增效, process optimization]
    parameters: *needs_product

  - name: quality_inspect
    description: 合格率、缺陷和检验结果 / pass rate, defects and inspection results
    staff_id: DS-STAT-001
    effect: read
    run: {pipeline: quality_inspect}
    keywords: [质量, 检验, 合格率, 缺陷, quality, defect]
    patterns: ['(查|看)?一?下?(?P<product>.+?)的?合格率', '(查|看)?一?下?(?P<period>.+?)的?合格率']
    parameters:
      type: object
      properties:
        product: *product
        batch: {type: string, description: 批次 / the batch or lot}
        period: &period
          type: string
          description: 时间范围 / the period
          enum: [today, yesterday, this_week, last_week, this_month, last_month, this_quarter, this_year]

  - name: compliance_check
    description: 产品是否符合安全、环保和法规限值 / whether a product meets safety, environmental and legal limits
    staff_id: DS-ECR-001
    effect: read
    run: {pipeline: compliance_check}
    keywords: [合规, 安全合规, compliance]
    patterns: ['(?P<product>.+?)(是否合规|合规吗)']
    parameters: {type: object, properties: {product: *product}}

  - name: ecr_reviewer
    description: 评审工程变更申请，或列出待审的 / review an engineering change request, or list those waiting
    staff_id: DS-ECR-001
    effect: read
    run: {pipeline: ecr_reviewer}
    keywords: [ECR, 变更评审, change review]
    patterns: ['(评审|审核|review )(?P<change_id>ECR-?\d[\d-]*)']
    parameters:
      type: object
      properties:
        change_id: &change_id {type: string, description: 变更单号 / the change's number}

  - name: change_analyst
    description: 变更会影响哪些零件、订单和库存 / what a change would affect
    staff_id: DS-ECR-001
    effect: read
    run: {pipeline: change_analyst}
    keywords: [ECO, 变更影响, change impact]
    patterns: ['(?P<change_id>EC[ORN]-?\d[\d-]*)的?(变更)?影响(分析|范围)?']
    parameters: {type: object, properties: {change_id: *change_id}, required: [change_id]}

  - name: plm_brain
    description: 产品的生命周期状态、版本和历史 / a product's lifecycle state, revision and history
    staff_id: DS-PLM-BRAIN-001
    effect: read
    run: {pipeline: plm_brain}
    keywords: [PLM大脑, 产品生命周期, product lifecycle]
    patterns: ['(查|看)?一?下?(?P<product>.+?)的?生命周期(状态)?']
    parameters: *needs_product

  - name: data_analysis_report
    description: 一段时间的经营报告：订单、利润、库存、供应商 / the business report for a period
    staff_id: DS-REPORT-001
    effect: read
    run: {pipeline: data_analysis_report}
    alternatives: [business_dashboard]
    keywords: [数据分析, 经营日报, daily business report]
    patterns: ['(?P<period>.+?)的?经营(日报|周报|月报|报告)']
    parameters: {type: object, properties: {period: *period}}

  - name: business_dashboard
    description: 实时经营数字：销售额、毛利、应收、未结和逾期订单 / live sales, margin, receivables and open orders
    staff_id: DS-BIZ-001
    effect: read
    run: {pipeline: business_dashboard}
    alternatives: [data_analysis_report]
    keywords: [经营看板, 经营驾驶舱, business dashboard]
    patterns: ['(打开|看一?下?)?(经营看板|经营驾驶舱)', '(open|show)( the)? (business )?dashboard']
    parameters: {type: object, properties: {period: *period}}

  - name: boss_assistant
    description: 现在需要老板关注或拍板的事 / what needs the owner's attention or decision now
    staff_id: DS-DATA-001
    effect: read
    run: {pipeline: boss_assistant}
    keywords: [老板助理, 决策支持, executive assistant]

  - name: report_generator
    description: 把手头的结果写成报告文件 / write up the results at hand as a report file
    staff_id: DS-REPORT-001
    effect: read
    run: {builtin: report, otherwise: data_analysis_report}
    keywords: [报告, 汇总, 报表, report, summary]
    patterns: ['(生成|导出)(一份)?(?P<format>.+?)(格式)?的?(报告|报表)']
    parameters:
      type: object
      properties:
        format: {type: string, enum: [html, markdown, xlsx], description: 文件格式 / the file format}

  - name: content_generator
    description: 起草公司的文章、通知或宣传文案 / draft an article, notice or marketing text for the company
    staff_id: DS-CONTENT-001
    effect: read
    keywords: [内容生成, 文章, content generation]

  - name: document_agent
    description: 查找公司的手册、规程和合同，或据此回答 / answer from, or find, manuals, procedures and contracts
    staff_id: DS-DOC-001
    effect: read
    run: {pipeline: document_agent}
    keywords: [文档生成, 文档问答, document Q&A]

  - name: data_import
    description: 把表格或CSV文件导入系统 / load a spreadsheet or CSV file into the records
    staff_id: DS-SCSAI-001
    effect: write
    run: {builtin: import}
    keywords: [数据导入, 批量导入, data import]
    patterns: ['(导入|import )(?P<file>[A-Za-z0-9_./-]+\.(xlsx|xls|csv))']
    parameters:
      type: object
      properties:
        file: {type: string, description: 文件名 / the file's name}
      required: [file]

  - name: data_collect
    description: 从设备、仪表和产线采集最新读数 / pull fresh readings from machines, meters and lines
    staff_id: DS-DATA-001
    effect: write
    keywords: [数据采集, 数据收集, data collection]

  - name: data_identify
    description: 识别未分类记录的类型或类别 / work out the type or category of unclassified records
    staff_id: DS-SCSAI-001
    effect: read
    run: {pipeline: data_identify}
    keywords: [数据识别, 分类识别, data identification]

  - name: data_inspection
    description: 找出缺失、重复或错误的主数据 / find missing, duplicate or wrong master data
    staff_id: DS-STAT-001
    effect: read
    run: {pipeline: data_inspection}
    keywords: [数据体检, 数据健康, data health check]
    patterns: ['(做|跑)?(一下|一次|个)?数据(体检|健康检查)']

  - name: data_repair
    description: 纠正有问题的主数据 / correct faulty master data
    staff_id: DS-PROC-DATA-001
    effect: write
    run: {pipeline: data_repair}
    keywords: [数据修复, 数据纠正, data repair]

  - name: data_valuation
    description: 公司的数据资产值多少钱 / what the company's data assets are worth
    staff_id: DS-COST-001
    effect: read
    run: {pipeline: data_valuation}
    keywords: [数据估值, 资产估值, data valuation]

  - name: SCSAI_sync
    description: 与SCSAI PLM系统同步记录 / synchronise records with the SCSAI PLM system
    staff_id: DS-SCSAI-001
    effect: write
    keywords: [SCSAI同步, PLM同步, PLM synchronization]
    patterns: ['同步到?(SCSAI|PLM)']

  - name: auto_loop
    description: 处理队列里的待办任务 / work through the queue of pending tasks
    staff_id: DS-LOOP-001
    effect: write
    run: {builtin: tasks}
    keywords: [自动循环, 批量处理, batch processing]

  - name: system_health_check
    description: IT系统的状态：服务、磁盘、内存 / the state of the IT system's services, disk and memory
    staff_id: DS-OPS-001
    effect: read
    run: {pipeline: system_health_check}
    keywords: [系统健康, 运维巡检, system health]
    patterns: ['系统(健康检查|状态)', 'system (health check|status)']
