# The plant's records. `headers` are the column headings that ERPs give each field; its own name is one too.
record_types:
  - name: part
    label: [物料, part]
    aliases: [Part, parts, material, product, 物料档案, 存货档案]
    key: code
    pools: [material, product]
    head_final: true
    fields:
      code: {kind: code, required: true, headers: &part_codes [物料编码, 物料代码, 物料编号, 物料号, 存货编码, 料号, 料品编码, 商品编码, 零件号, 零件编号, 品号, 货号, 产品编码, 编码, 代码, part number, part no, part code, item code, item no, item number, material code, material no, material number, sku, code]}
      name: {headers: &part_names [物料名称, 存货名称, 品名, 料品名称, 商品名称, 零件名称, 材料名称, 产品名称, 物料描述, 物料, 名称, part name, item name, material name, material, part, item, name, description]}
      aliases: {headers: [别名, 俗称, 简称, 英文名称, alias]}
      spec: {headers: [规格型号, 规格, 型号, specification, model]}
      unit: &unit {headers: [单位, 计量单位, 基本单位, 主计量单位, 库存单位, uom, unit of measure]}
      category: {headers: [类别, 物料类别, 物料分类, 存货分类, 分类, 物料类型, class, group, type]}
      unit_cost: {kind: number, headers: [单位成本, 标准成本, 参考成本, 成本单价, 成本价, 单价, standard cost, cost, unit price, price]}
      conversion_cost: {kind: number, headers: [加工费, 工费, 加工成本, processing cost]}
      safety_stock: &safety {kind: number, headers: [安全库存, 最低库存, 库存下限, min stock, minimum stock, reorder point]}
      daily_use: {kind: number, headers: [日均用量, 日用量, daily usage]}
      state: {headers: [生命周期, 生命周期状态, 状态, lifecycle, status], values: {in_design: [设计中, 研发], trial: [试产], released: [量产, 已发布], phasing_out: [退市中, 逐步淘汰], obsolete: [停产, 停用]}}
      revision: {kind: code, headers: [版本, 版次, rev, version]}

  - name: vendor
    label: [供应商, vendor]
    aliases: [Vendor, supplier, suppliers, vendors]
    key: code
    pools: vendor
    fields:
      code: {kind: code, required: true, headers: [供应商编码, 供应商代码, 供应商编号, 编码, vendor code, vendor no, vendor id, supplier code, supplier no, supplier id]}
      name: {headers: [供应商名称, 供应商全称, 供应商, 名称, vendor name, supplier name, vendor, supplier]}
      aliases: {headers: [别名, 简称, 供应商简称, 英文名称, alias, short name]}
      score: {kind: number, headers: [评分, 综合评分, 绩效评分, 得分, rating]}
      previous_score: {kind: number, headers: [上期评分, 上次评分, last score]}
      status: {headers: [状态, 合作状态], values: {active: [合作中, 正常, 合格, 启用], under_review: [审查中, 待审查], blocked: [停用, 冻结, 黑名单, inactive]}}
      qualification: {headers: [资质, 认证, 证书, certificate, certification]}
      qualified_until: {kind: date, headers: [资质有效期, 资质到期日, 有效期至, certificate expiry, valid until]}
      contact: {headers: [联系人]}
      phone: {kind: code, headers: [电话, 联系电话, 手机, tel]}

  - name: warehouse
    label: [仓库, warehouse]
    key: code
    pools: warehouse
    fields:
      code: {kind: code, required: true, headers: &warehouse_codes [仓库编码, 仓库代码, 仓库编号, warehouse code]}
      name: {headers: &warehouse_names [仓库名称, 仓库, 库房, 存放仓库, warehouse name, warehouse, store]}
      aliases: {headers: [别名, alias]}

  - name: stock
    label: [库存, stock]
    aliases: [stk_stock_setup, inventory, 现存量, 结存]
    key: [material, warehouse, batch, bin]
    replaces: [material, warehouse]
    fields:
      material: &material {refers: part, required: true, headers: *part_codes, name_headers: *part_names}
      warehouse: {refers: warehouse, headers: *warehouse_codes, name_headers: *warehouse_names}
      quantity: {kind: number, required: true, headers: [库存数量, 现存量, 结存数量, 期末数量, 现存数量, 即时库存, 当前库存, 库存量, 库存, 数量, on hand, qty on hand, quantity on hand, stock, qty]}
      unit: *unit
      safety_stock: *safety
      batch: &batch {kind: code, headers: [批次, 批号, 批次号, lot, lot no, batch no]}
      bin: {kind: code, headers: [库位, 货位, 仓位, location]}

  - name: bom
    label: [物料清单, BOM]
    aliases: [BOM]
    key: [product, material]
    replaces: product
    fields:
      product: &product
        refers: part
        required: true
        headers: [产品编码, 父项编码, 父项物料编码, 母件编码, 父件编码, 成品编码, product code, parent code, parent part, parent]
        name_headers: [产品名称, 父项名称, 父项物料名称, 母件名称, 父件名称, 成品名称, 产品, product name, parent name, product]
      material:
        refers: part
        required: true
        headers: [子件编码, 子项编码, 子项物料编码, 物料编码, 材料编码, component code, child code, material code, part number]
        name_headers: [子件名称, 子项名称, 子项物料名称, 物料名称, 材料名称, 物料, component name, child name, component, material name, material]
      quantity: {kind: number, required: true, headers: [用量, 单位用量, 基本用量, 单耗, 数量, qty per, quantity per, usage, qty]}
      unit: *unit

  - name: quote
    label: [报价, price]
    aliases: [prices, quotes, price list, 价格, 价目表]
    key: [material, vendor]
    fields:
      material: *material
      vendor: &vendor
        refers: vendor
        required: true
        headers: [供应商编码, 供应商代码, 供应商编号, vendor code, supplier code, vendor id, supplier id]
        name_headers: [供应商名称, 供应商, 供货商, vendor name, supplier name, vendor, supplier]
      price: &price {kind: number, required: true, headers: [单价, 报价, 含税单价, 价格, 采购单价, 销售单价, unit price]}
      unit: *unit
      lead_days: {kind: number, headers: [交期天数, 交货周期, 供货周期, 交期, lead time]}
      date: {kind: date, headers: [报价日期, 生效日期, 日期, quote date]}
      valid_until: {kind: date, headers: [有效期至, 失效日期]}

  - name: purchase_order
    label: [采购订单, purchase order]
    aliases: [pop_purchase_order, 采购单]
    key: [number, material, line]
    fields:
      number: {kind: code, required: true, headers: [采购订单号, 采购单号, 订单号, 订单编号, 单据编号, 单号, po number, po no, po, order number, order no]}
      line: &line {kind: code, headers: [行号, 订单行, line no]}
      material: *material
      vendor: *vendor
      quantity: {kind: number, required: true, headers: [数量, 采购数量, 订单数量, qty]}
      unit: *unit
      price: {<<: *price, required: false}
      date: {kind: date, headers: [下单日期, 采购日期, 订单日期, 单据日期, 日期, order date]}
      due: &due {kind: date, headers: [交货日期, 要求到货日期, 计划到货日期, 交期, due date, delivery date]}
      received: {kind: date, headers: [到货日期, 实际到货日期, 入库日期, received date]}
      status: &order_status {headers: [状态, 订单状态, 单据状态], values: {open: [未完成, 未结, 已下单, 已审核, 进行中, 未发货, 未到货, pending], closed: [已完成, 完成, 已结案, 已关闭, 已到货, 已入库, 已发货, 已交付, done, completed, received, shipped, delivered], cancelled: [已取消, 取消, 作废, canceled]}}

  - name: purchase_request
    label: [采购申请, purchase request]
    aliases: [pop_purchase_request, 请购单]
    key: [number, material]
    fields:
      number: {kind: code, required: true, headers: [申请单号, 请购单号, request number, pr number]}
      material: *material
      vendor: {<<: *vendor, required: false}
      quantity: {kind: number, required: true, headers: [申请数量, 请购数量, 数量, qty]}
      unit: *unit
      date: {kind: date, headers: [申请日期, 日期]}
      status: *order_status

  - name: inquiry
    label: [询价单, inquiry]
    key: [number, material]
    fields:
      number: {kind: code, required: true, headers: [询价单号, rfq number, rfq]}
      material: *material
      vendor: *vendor
      date: {kind: date, headers: [询价日期, 日期]}
      status: *order_status

  - name: sales_order
    label: [销售订单, sales order]
    aliases: [sop_sale_order]
    key: [number, product, line]
    fields:
      number: {kind: code, required: true, headers: [销售订单号, 销售单号, 订单号, 订单编号, 单据编号, 单号, so number, so no, sales order, order number, order no]}
      line: *line
      product: &sold
        refers: part
        required: true
        headers: [产品编码, 物料编码, 存货编码, 商品编码, 料号, product code, item code, part number, sku]
        name_headers: [产品名称, 物料名称, 存货名称, 商品名称, 品名, 产品, product name, item name, product, item]
      customer: {required: true, headers: [客户, 客户名称, 购货单位, customer name]}
      quantity: {kind: number, required: true, headers: [数量, 销售数量, 订单数量, qty]}
      unit: *unit
      price: *price
      date: {kind: date, required: true, headers: [订单日期, 下单日期, 单据日期, 销售日期, 日期, order date]}
      due: *due
      status: *order_status

  - name: delivery_order
    label: [发货单, delivery order]
    aliases: [sop_delivery_order, 出库单]
    key: [number, order]
    fields:
      number: {kind: code, required: true, headers: [发货单号, 出库单号, 送货单号, delivery number, delivery no]}
      order: {kind: code, required: true, headers: [销售订单号, 订单号, sales order, order number, order no]}
      due: {kind: date, headers: [计划发货日期, 计划日期, planned date, due date]}
      shipped: {kind: date, headers: [实际发货日期, 发货日期, ship date, shipped date]}

  - name: inspection
    label: [质量检验, inspection]
    aliases: [quality, 质检, 质量]
    key: [product, batch, date]
    fields:
      product: *sold
      batch: *batch
      date: {kind: date, required: true, headers: [检验日期, 日期, inspection date]}
      inspected: {kind: number, required: true, headers: [检验数量, 检验数, 抽检数量, 抽检数, 送检数量, inspected qty, sample size]}
      failed: {kind: number, required: true, headers: [不合格数量, 不合格数, 不良数量, 不良数, failed qty, rejected, defects]}
      defect: {headers: [缺陷, 缺陷类型, 不良原因, 不合格原因, defect type]}

  - name: limit_test
    label: [合规检测, compliance test]
    key: [product, item]
    fields:
      product: *sold
      item: {required: true, headers: [检测项目, 项目, 指标, test item]}
      value: {kind: number, required: true, headers: [检测值, 实测值, measured]}
      maximum: {kind: number, headers: [上限, 限值, max, limit]}
      minimum: {kind: number, headers: [下限, min]}
      unit: {headers: [检测单位, 单位]}
      standard: {headers: [标准, 执行标准, 法规]}
      date: {kind: date, headers: [检测日期, 日期]}

  - name: change
    label: [工程变更, engineering change]
    aliases: [ECR, ECN, ECO, 变更]
    key: number
    pools: change_id
    fields:
      number: {kind: code, required: true, headers: [变更单号, 变更编号, change number, change id, ecr, eco, ecn]}
      subject: {headers: [变更内容, 主题, 标题, title, description]}
      material: *material
      replacement: {refers: part, headers: [替代物料编码, replacement code], name_headers: [替代物料, 替代物料名称, replacement]}
      reason: {headers: [变更原因, 原因]}
      requester: {headers: [申请人, requested by]}
      date: {kind: date, headers: [申请日期, 日期]}
      revision: {kind: code, headers: [新版本, 版本]}
      status: {headers: [状态], values: {waiting: [待评审, 待审核, 待审批, 审批中, pending, open], approved: [已批准, 已通过], implemented: [已实施, 已完成, closed], rejected: [已驳回, 驳回]}}

  - name: account
    label: [账目, account entry]
    aliases: [acc_ProfitandLoss, acc_AccountsReceivable, accounts, 账务]
    key: [number, kind]
    fields:
      number: {kind: code, required: true, headers: [凭证号, 单据号, 发票号, voucher, invoice number]}
      kind: {required: true, headers: [科目, 类型, account, type], values: {revenue: [收入, 主营业务收入, 销售收入], cost: [成本, 主营业务成本], expense: [费用], receivable: [应收, 应收账款], payable: [应付, 应付账款]}}
      party: {headers: [往来单位, 客户, 对方, customer]}
      amount: {kind: number, required: true, headers: [金额, 本币金额]}
      paid: {kind: number, headers: [已收付金额, 已收金额, 已付金额, 已核销金额, amount paid]}
      date: {kind: date, required: true, headers: [日期, 记账日期, 单据日期]}
      due: {kind: date, headers: [到期日, due date]}

  - name: document
    label: [文档, document]
    aliases: [Document, File]
    key: code
    fields:
      code: {kind: code, required: true, headers: [文档编号, 文件编号, document number, doc no]}
      name: {headers: [标题, 文档名称, 文件名称, title]}
      category: {headers: [文档类型, 类别, type]}
      text: {required: true, headers: [内容, 正文, content]}

  - name: process_run
    label: [生产记录, process run]
    key: [product, batch]
    fields:
      product: *sold
      batch: {<<: *batch, required: true}
      date: {kind: date, headers: [生产日期, 日期]}
      temperature: &temperature {kind: number, headers: [温度, 反应温度]}
      pressure: &pressure {kind: number, headers: [压力]}
      speed: &speed {kind: number, headers: [速度, 转速]}
      minutes: &minutes {kind: number, headers: [时长, 反应时间, duration]}
      yield_percent: {kind: number, required: true, headers: [收率, 良率, yield]}
      unit_cost: {kind: number, required: true, headers: [单位成本, cost]}

  - name: process_setting
    label: [工艺参数, process setting]
    key: product
    fields: {product: *sold, temperature: *temperature, pressure: *pressure, speed: *speed, minutes: *minutes}

# Amounts convert between units that measure the same thing.
units:
  - {name: 吨, measures: mass, size: 1000, spellings: [t, mt, ton, tons, tonne, tonnes, metric tons]}
  - {name: 公斤, measures: mass, spellings: [千克, kg, kgs, kilo, kilos, kilogram, kilograms]}
  - {name: 斤, measures: mass, size: 0.5}
  - {name: 克, measures: mass, size: 0.001, spellings: [g, gram, grams]}
  - {name: 磅, measures: mass, size: 0.45359237, spellings: [lb, lbs, pound, pounds]}
  - {name: 立方米, measures: volume, size: 1000, spellings: [立方, 方, m3, cubic meters]}
  - {name: 升, measures: volume, spellings: [l, liter, liters, litre, litres]}
  - {name: 毫升, measures: volume, size: 0.001, spellings: [ml]}
  - {name: 米, measures: length, spellings: [m, meter, meters, metre, metres]}
  - {name: 个, measures: count, spellings: [pcs, pc, piece, pieces, ea, unit, units]}
  - {name: 件, measures: count}
  - {name: 只, measures: count}
  - {name: 台, measures: count}
  - {name: 条, measures: count}
  - {name: 根, measures: count}
  - {name: 颗, measures: count}
  - {name: 桶, spellings: [drum, drums, barrel, barrels]}
  - {name: 箱, spellings: [box, boxes, carton, cartons]}
  - {name: 袋, spellings: [bag, bags, sack, sacks]}
  - {name: 卷, spellings: [roll, rolls]}
  - {name: 套, spellings: [set, sets]}
