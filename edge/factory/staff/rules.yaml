# Rules over the records. `group` lets a stage choose some of a capability's rules.
rules:
  # Master data.
  - {id: part-name, capability: validate, group: data, type: part, priority: P1, when: "missing(name)", message: ["{code} 没有名称", "{code} has no name"]}
  - {id: part-spaces, capability: validate, group: data, type: part, priority: P3, when: "name != trim(name)", message: ["{code} 的名称含多余空格", "{code} has stray spaces in its name"]}
  - {id: part-unit, capability: validate, group: data, type: part, priority: P1, when: "missing(unit)", message: ["{title} 没有计量单位", "{title} has no unit"]}
  - {id: part-unit-spelling, capability: validate, group: data, type: part, priority: P3, when: &odd_unit "unit != usual_unit(unit) and count(part.unit == usual_unit(part.unit), part.unit, usual_unit(unit)) > count(part.code, part.unit, unit)", message: ["{title} 的单位“{unit}”与其他物料写法不一", "{title} spells its unit “{unit}”, unlike other parts"]}
  - {id: part-cost, capability: validate, group: data, type: part, priority: P0, when: "unit_cost < 0", message: ["{title} 的成本为负：{unit_cost}", "{title} has a negative cost: {unit_cost}"]}
  - {id: part-no-cost, capability: validate, group: data, type: part, when: "missing(unit_cost) and count(bom.product, bom.product, code) == 0", message: ["{title} 没有成本", "{title} has no cost"]}
  - {id: part-duplicate, capability: validate, group: data, type: part, priority: P1, when: "not missing(name) and count(part.code, trim(part.name) + '|' + part.spec, trim(name) + '|' + spec) > 1", message: ["{code} {name} 与其他物料重复", "{code} {name} duplicates another part"]}
  - {id: vendor-score, capability: validate, group: data, type: vendor, priority: P1, when: "score < 0 or score > 100", message: ["{title} 的评分 {score} 不在 0 到 100 之间", "{title} has a score of {score}, outside 0 to 100"]}
  - {id: vendor-contact, capability: validate, group: data, type: vendor, priority: P3, when: "missing(phone)", message: ["{title} 没有联系电话", "{title} has no phone number"]}
  - {id: vendor-duplicate, capability: validate, group: data, type: vendor, priority: P1, when: "count(vendor.code, trim(vendor.name), trim(name)) > 1", message: ["{code} {name} 与其他供应商重复", "{code} {name} duplicates another vendor"]}
  - {id: stock-negative, capability: validate, group: data, type: stock, priority: P0, when: "quantity < 0", message: ["{material.title} 在{warehouse.title}的库存为负：{quantity}", "{material.title} has negative stock in {warehouse.title}: {quantity}"]}
  - {id: bom-quantity, capability: validate, group: data, type: bom, priority: P0, when: "quantity <= 0 or product == material", message: ["{product.title} 的 BOM 中 {material.title} 一行有误", "The BOM of {product.title} has a wrong line for {material.title}"]}
  - {id: quote-price, capability: validate, group: data, type: quote, priority: P0, when: "price <= 0", message: ["{vendor.title} 对 {material.title} 的报价为 {price}", "{vendor.title} quotes {price} for {material.title}"]}

  - {id: trim-name, capability: repair, group: data, type: part, priority: P3, when: "name != trim(name)", set: {name: "trim(name)"}}
  - {id: unit-from-stock, capability: repair, group: data, type: part, priority: P1, when: "missing(unit) and distinct(stock.unit, stock.material, code) == 1", set: {unit: "first(stock.unit, stock.material, code)"}}
  - {id: usual-unit, capability: repair, group: data, type: part, priority: P3, when: *odd_unit, set: {unit: "usual_unit(unit)"}}
  - id: cost-from-quotes
    capability: repair
    group: data
    type: part
    when: "not unit_cost >= 0"
    set: {unit_cost: "mean(convert(quote.price, quote.material.unit, quote.unit) if quote.price > 0 else null, quote.material, code)"}
  - {id: trim-vendor-name, capability: repair, group: data, type: vendor, priority: P3, when: "name != trim(name)", set: {name: "trim(name)"}}

  # Kinds of part, by their names. A BOM is better evidence than a name.
  - {id: is-product, capability: identify, group: category, type: part, priority: P1, when: "count(bom.product, bom.product, code) > 0", set: {guess: "'半成品' if count(bom.material, bom.material, code) > 0 else '成品'"}}
  - {id: is-packaging, capability: identify, group: category, type: part, when: "matches(name, '袋$|箱$|膜$|标签|托盘|瓶$|bag|carton|film|label|pallet')", set: {guess: "'包装材料'"}}
  - {id: is-spare, capability: identify, group: category, type: part, when: "matches(name, '轴承|螺[栓丝母]|阀|泵|皮带|三角带|密封|电机|滤芯|bearing|bolt|valve|pump|belt|seal|motor|filter')", set: {guess: "'备件'"}}
  - {id: is-consumable, capability: identify, group: category, type: part, when: "matches(name, '手套|口罩|安全帽|油$|脂$|glove|mask|helmet|oil|grease')", set: {guess: "'耗材'"}}
  - {id: is-raw, capability: identify, group: category, type: part, priority: P3, when: "count(bom.material, bom.material, code) > 0 or matches(name, '酸|碱|钾$|钠$|铵$|树脂|钢板|acid|resin|steel')", set: {guess: "'原材料'"}}

  # Supply.
  - {id: vendor-failing, capability: inspect, type: vendor, priority: P1, when: "score < 60", message: ["{title} 评分只有 {score}", "{title} scores only {score}"]}
  - {id: vendor-expired, capability: inspect, type: vendor, priority: P1, when: "qualified_until < today", message: ["{title} 的资质已于 {qualified_until} 过期", "The qualification of {title} expired on {qualified_until}"]}
  - {id: review-vendor, capability: repair, group: supply, type: vendor, priority: P1, when: "score < 60 and status not in ['under_review', 'blocked']", set: {status: "'under_review'"}}
  - id: quote-usable
    capability: compare
    type: quote
    priority: P1
    when: "price > 0 and not (valid_until < today or vendor.score < 60 or vendor.status in ['under_review', 'blocked'] or vendor.qualified_until < today)"
    set: {usable_price: "convert(price, material.unit, unit)"}
  - {id: quote-above-cost, capability: compare, type: quote, when: "convert(price, material.unit, unit) > 1.1 * material.unit_cost", message: ["{vendor.title} 的{material.title}报价比标准成本高一成以上", "{vendor.title} quotes over 10% above the standard cost of {material.title}"]}
  - id: reorder
    capability: optimize
    group: stock
    type: part
    # Up to twice the safety stock, less what is on order or has been asked for.
    when: "safety_stock > 0 or max(stock.safety_stock, stock.material, code) > 0"
    set:
      reorder: >-
        ceil(2 * coalesce(safety_stock, sum(stock.safety_stock, stock.material, code))
        - sum(convert(stock.quantity, stock.unit, stock.material.unit), stock.material, code)
        - sum(convert(purchase_order.quantity, purchase_order.unit, purchase_order.material.unit)
        if missing(purchase_order.received) and purchase_order.status not in ['closed', 'cancelled'] else null, purchase_order.material, code)
        - sum(purchase_request.quantity if purchase_request.status == 'open' else null, purchase_request.material, code))

  # Orders.
  - id: order-figures
    capability: compare
    type: sales_order
    priority: P1
    when: "status != 'cancelled'"
    set: {amount: "quantity * price", margin: "quantity * price - convert(quantity, unit, product.unit) * product.unit_cost"}
  - {id: order-thin-margin, capability: compare, type: sales_order, when: "status != 'cancelled' and convert(price, product.unit, unit) < 1.05 * product.unit_cost", message: ["{number} 的{product.title}售价 {price}，成本 {product.unit_cost}", "{number} sells {product.title} at {price}, against a cost of {product.unit_cost}"]}
  - {id: delivery-delayed, capability: validate, group: delivery, type: delivery_order, priority: P1, when: "missing(shipped) and due < today", message: ["{order} 的发货单 {number} 已延误 {days(due, today)} 天", "Delivery {number} for {order} is {days(due, today)} days late"]}

  # Quality, compliance and changes.
  - {id: batch-poor, capability: inspect, type: inspection, priority: P1, when: "failed > 0.05 * inspected", message: ["{product.title} 批次 {batch} 不合格率 {round(100 * failed / inspected, 1)}%", "Batch {batch} of {product.title} has {round(100 * failed / inspected, 1)}% failed"]}
  - {id: over-limit, capability: validate, group: limits, type: limit_test, priority: P0, when: "value > maximum", message: ["{product.title}：{item} {value} {unit}，超过上限 {maximum}（{standard}）", "{product.title}: {item} is {value} {unit}, over the limit of {maximum} ({standard})"]}
  - {id: under-limit, capability: validate, group: limits, type: limit_test, priority: P0, when: "value < minimum", message: ["{product.title}：{item} {value} {unit}，低于下限 {minimum}（{standard}）", "{product.title}: {item} is {value} {unit}, under the limit of {minimum} ({standard})"]}
  - {id: change-reason, capability: validate, group: review, type: change, priority: P1, when: "missing(reason)", message: ["{number} 没有写变更原因", "{number} gives no reason"]}
  - {id: change-unsourced, capability: validate, group: review, type: change, priority: P1, when: "not missing(replacement) and count(quote.price, quote.material, replacement) == 0", message: ["{number} 的替代物料{replacement.title}还没有报价", "{number}: nobody quotes for its replacement, {replacement.title}"]}
  - {id: change-dearer, capability: validate, group: review, type: change, when: "replacement.unit_cost > material.unit_cost", message: ["{number} 的替代物料更贵：{replacement.unit_cost} 对 {material.unit_cost}", "{number}: its replacement costs more, {replacement.unit_cost} against {material.unit_cost}"]}
  - {id: change-stale, capability: validate, group: review, type: change, priority: P3, when: "status == 'waiting' and days(date, today) > 14", message: ["{number} 已等待 {days(date, today)} 天", "{number} has waited {days(date, today)} days"]}

  # Costs.
  - id: cheaper-vendor
    capability: optimize
    type: bom
    when: "count(quote.price, quote.material, material) > 0"
    set:
      best_price: >-
        min(convert(quote.price, quote.material.unit, quote.unit) if quote.price > 0 and not (quote.valid_until < today
        or quote.vendor.score < 60 or quote.vendor.status in ['under_review', 'blocked'] or quote.vendor.qualified_until < today)
        else null, quote.material, material)
