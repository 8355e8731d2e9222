# Stock, purchasing and vendors. Each text is in Chinese and in English.
staff:
  - id: inventory_monitor
    name: [库存, Stock]
    needs: stock
    pipeline:
      - capability: identify
        item_types: stock
        as: lots
        match: {material: material, warehouse: warehouse}
        compute:
          amount: "coalesce(convert(quantity, unit, material.unit), quantity)"
          counted_in: "unit if missing(convert(quantity, unit, material.unit)) else coalesce(material.unit, unit)"
        checks:
          - {when: "count(lots) == 0", text: ["{args.warehouse}没有{args.material}的库存记录。", "There is no stock record for {trim(args.material + ' ' + args.warehouse)}."]}
      - capability: identify
        table: lots
        as: items
        group_by: [material, counted_in]
        totals: {quantity: sum(amount), value: "sum(amount * material.unit_cost)", places: "join(warehouse.title)"}
        sort: -value
        figures:
          item_count: distinct(items.material)
          total_value: round(sum(items.value), 2)
          quantity: "first(items.quantity) if count(items) == 1 else null"
          unit: "first(items.counted_in) if count(items) == 1 else null"
        focus: {material: first(items.material.title)}
      - {capability: identify, table: lots, as: places, group_by: [material, warehouse, counted_in], totals: {quantity: sum(amount)}, sort: -quantity, only_if: args.material}
      - capability: generate
        only_if: args.material
        say:
          - {each: items, text: ["{material.title}{'在' + args.warehouse if args.warehouse else ''}还有 {quantity} {counted_in}。", "{material.title}: {quantity} {counted_in} in stock{' in ' + args.warehouse if args.warehouse else ''}."]}
          - {each: places, when: "not missing(warehouse) and not args.warehouse", text: "  {warehouse.title}: {quantity} {counted_in}"}
          - {each: items, when: "quantity < material.safety_stock and not args.warehouse", text: ["已低于安全库存 {material.safety_stock} {counted_in}。", "That is under its safety stock of {material.safety_stock} {counted_in}."]}
        show:
          - {table: places, title: [库存分布, Where it is], columns: {warehouse.title: [仓库, Warehouse], quantity: [数量, Quantity], counted_in: [单位, Unit]}}
      - capability: generate
        only_if: not args.material
        say:
          - text: ["{args.warehouse}共有 {item_count} 种物料在库，按标准成本计 {total_value} 元。", "{item_count} items are in stock{' in ' + args.warehouse if args.warehouse else ''}, worth {total_value} at standard cost."]
          - {each: items, text: "  {material.title}: {quantity} {counted_in}"}
        show:
          - table: items
            title: [在库物料, Items in stock]
            columns: {material.title: [物料, Item], quantity: [数量, Quantity], counted_in: [单位, Unit], value: [金额, Value], places: [仓库, Where]}
            chart: {label: material.title, value: value}

  - id: stock_alert
    name: [库存预警, Stock alert]
    needs: stock
    pipeline:
      - {capability: identify, item_types: stock, as: here, match: {warehouse: warehouse}}
      - &shortages
        capability: optimize
        item_types: part
        rules: stock
        as: short
        compute:
          on_hand: "sum(convert(stock.quantity, stock.unit, stock.material.unit), stock.material, code)"
          least: "coalesce(safety_stock, sum(stock.safety_stock, stock.material, code))"
          days_left: "round(on_hand / daily_use, 1)"
        where: "on_hand < least or days_left < 3"
        sort: "on_hand / least"
      - capability: identify
        table: short
        where: "not args.warehouse or count(here.material, here.material, code) > 0"
        figures: {short_count: count(short)}
        focus: {material: "first(short.title, short.reorder > 0)", quantity: "first(short.reorder, short.reorder > 0)"}
        checks:
          - {when: "count(part.safety_stock) + count(stock.safety_stock) + count(part.daily_use) == 0", text: ["记录里还没有安全库存，无法判断是否缺料。", "The records give no safety stock, so nothing can be judged short."]}
      - capability: generate
        say:
          - text: ["{args.warehouse}有 {short_count} 种物料低于安全库存或即将用完。", "{short_count} items{' of ' + args.warehouse if args.warehouse else ''} are under their safety stock, or about to run out."]
          - {each: short, limit: 8, text: ["  {title}：{on_hand} {unit}，安全库存 {least}", "  {title}: {on_hand} {unit}, against {least}"]}
        suggest:
          - {each: short, when: "reorder > 0", limit: 3, text: ["补购{title} {reorder} {unit}", "Order {reorder} {unit} of {title}"]}
        show:
          - table: short
            title: [缺料, Shortages]
            columns: {title: [物料, Item], on_hand: [库存, On hand], least: [安全库存, Safety stock], unit: [单位, Unit], days_left: [可用天数, Days left], "greatest(reorder, 0)": [建议补购, To order]}

  - id: price_compare
    name: [比价, Price comparison]
    needs: quote
    pipeline:
      - &offers
        capability: compare
        item_types: quote
        as: offers
        match: {material: material}
        compute: {unit_price: "convert(price, material.unit, unit)", per: "coalesce(material.unit, unit)"}
        sort: unit_price
        figures: {supplierCount: count(offers)}
        checks:
          - {when: "count(offers) == 0", text: ["还没有供应商对{args.material}报价。", "No vendor quotes for {args.material} yet."]}
      - capability: generate
        figures: {best_price: min(offers.usable_price), best_vendor: "first(offers.vendor.title, offers.usable_price > 0)"}
        focus: {vendor: best_vendor, material: args.material}
        say:
          - {when: best_vendor, text: ["{args.material}有 {supplierCount} 家报价，合格供应商中{best_vendor}最低：{best_price} 元/{first(offers.per)}。", "{supplierCount} vendors quote for {args.material}. The cheapest in good standing is {best_vendor}, at {best_price} per {first(offers.per)}."]}
          - {when: not best_vendor, text: ["{args.material}有 {supplierCount} 家报价，但没有一家合格且在有效期内。", "{supplierCount} vendors quote for {args.material}, but none is in good standing with a valid quote."]}
          - {each: offers, text: "  {vendor.title}: {coalesce(text(unit_price), text(price) + '/' + unit)}{'' if usable_price > 0 else tr('（不合格或已过期）', ' (not in good standing, or expired)')}"}
        show:
          - table: offers
            title: [报价, Quotes]
            columns: {vendor.title: [供应商, Vendor], unit_price: [单价, Price], per: [单位, Per], lead_days: [交期（天）, Lead days], vendor.score: [评分, Score]}
            chart: {label: vendor.title, value: unit_price}

  - id: procurement_assistant
    name: [采购, Purchasing]
    needs: quote
    pipeline:
      - <<: *offers
        checks:
          - {when: "count(offers) == 0", failed: true, text: ["还没有供应商对{args.material}报价，未下单。", "No vendor quotes for {args.material}, so nothing was ordered."]}
      - capability: identify
        table: offers
        as: chosen
        match: {vendor: vendor}
        compute: {amount: "convert(args.quantity, args.unit, per)"}
        where: "usable_price > 0 or (args.vendor and unit_price > 0 and vendor.status != 'blocked')"
        limit: 1
        figures: {poAmount: "round(first(chosen.amount * chosen.unit_price), 2)"}
        checks:
          - {when: "count(chosen) == 0", ask: vendor, text: ["没有可用的报价。对{args.material}报价的有：{join(offers.vendor.title)}。向哪家买？", "There is no usable quote. These quote for {args.material}: {join(offers.vendor.title)}. Which one?"]}
          - {when: "missing(poAmount)", failed: true, text: ["{args.material}按{first(chosen.per)}计价，无法从{args.unit}换算，未下单。", "{args.material} is priced by the {first(chosen.per)}, which {args.unit} cannot be converted to. Nothing was ordered."]}
      - capability: create
        item_types: purchase_order
        table: chosen
        values: {number: "'PO-' + serial", material: material, vendor: vendor, quantity: amount, unit: per, price: unit_price, date: today, due: "add_days(today, lead_days)", status: "'open'"}
      - capability: generate
        say:
          - {each: chosen, text: ["向{vendor.title}采购{material.title} {amount} {per}，单价 {unit_price} 元，合计 {poAmount} 元。", "{amount} {per} of {material.title} from {vendor.title}, at {unit_price} each: {poAmount} in all."]}
          - {each: chosen, when: "not usable_price > 0", text: ["注意：这家供应商不合格，或报价已过期。", "Note: this vendor is not in good standing, or its quote has expired."]}
    collaboration:
      onComplete:
        - {target: DS-VEN-001, condition: "result.change_id and result.supplierCount > 0", taskType: update_vendor_scores}
        - {target: DS-COST-001, condition: "result.change_id and result.poAmount > 50000", taskType: recalculate_margin}

  - {id: DS-VEN-001, tasks: {update_vendor_scores: vendor_review}}
  - {id: DS-COST-001, tasks: {recalculate_margin: order_profit}}

  - id: vendor_review
    name: [供应商绩效, Vendor performance]
    needs: vendor
    pipeline:
      - {capability: identify, item_types: purchase_order, as: due_orders, match: {vendor: vendor}, where: "status != 'cancelled' and due < today and (received or status != 'closed')"}
      - capability: inspect
        item_types: vendor
        as: vendors
        match: {code: vendor}
        compute:
          deliveries: "count(due_orders.number, due_orders.vendor, code)"
          on_time_percent: "round(100 * count(due_orders.received <= due_orders.due, due_orders.vendor, code) / deliveries, 1)"
        where: "missing(args.max_score) or score < args.max_score"
        sort: score
        figures: {vendor_count: count(vendors), failing_count: count(vendors.score < 60), mean_score: "round(mean(vendors.score), 1)"}
        focus: {vendor: first(vendors.title), material: "first(quote.material.title, quote.vendor == first(vendors.code))"}
      - capability: generate
        say:
          - {when: "not args.vendor", text: ["{'评分低于 ' + args.max_score + ' 的' if args.max_score else '共有'}供应商 {vendor_count} 家，其中 {failing_count} 家不及格。", "{vendor_count} vendors{' score under ' + args.max_score if args.max_score else ' in all'}, and {failing_count} of them fail."]}
          - {when: "args.vendor and vendor_count == 0", text: ["{args.vendor}的评分不低于 {args.max_score}。", "{args.vendor} does not score under {args.max_score}."]}
          - each: vendors
            text:
              - "{title}：评分 {coalesce(text(score), '无')}{'，' + deliveries + ' 次交货准时率 ' + on_time_percent + '%' if deliveries else ''}{'，' + qualification if qualification else ''}{'，资质已过期' if qualified_until < today else ''}"
              - "{title}: score {coalesce(text(score), 'none')}{', ' + on_time_percent + '% of ' + deliveries + ' deliveries on time' if deliveries else ''}{', ' + qualification if qualification else ''}{', qualification expired' if qualified_until < today else ''}"
        suggest:
          - {each: vendors, when: "score < 60", limit: 3, text: ["复审{title}，并向后备供应商询价", "Review {title}, and ask its backups to quote"]}
        show:
          - table: vendors
            title: [供应商, Vendors]
            columns: {title: [供应商, Vendor], score: [评分, Score], on_time_percent: [准时率 %, On time %], deliveries: [交货次数, Deliveries], qualified_until: [资质有效期, Qualified until], label(status): [状态, Status]}
            chart: {label: title, value: score}

  # The supply chain's repair: failing vendors are put under review, and backups are asked to quote.
  - id: supply_chain_manager
    name: [供应链修复, Supply chain repair]
    needs: [vendor, quote]
    pipeline:
      - {capability: compare, item_types: quote, as: offers, match: {material: material}, sort: price}
      - capability: identify
        item_types: purchase_order
        as: late
        match: {material: material}
        where: &late_purchase "due < today and missing(received) and status not in ['closed', 'cancelled']"
      - {capability: repair, item_types: vendor, rules: supply, as: failing, where: "score < 60 and (not args.material or count(offers.vendor, offers.vendor, code) > 0)"}
      - capability: identify
        table: offers
        as: backups
        where: >-
          usable_price > 0
          and (count(offers.vendor.score < 60, offers.material, material) + count(late.material, late.material, material) > 0)
          and count(late.vendor, late.material + late.vendor, material + vendor) == 0
          and count(inquiry.status == 'open', inquiry.material + inquiry.vendor, material + vendor) == 0
        figures: {failing_count: count(failing), late_count: count(late), inquiry_count: count(backups)}
      - {capability: create, item_types: inquiry, table: backups, values: {number: "'RFQ-' + serial", material: material, vendor: vendor, date: today, status: "'open'"}}
      - capability: generate
        say:
          - text: ["{failing_count} 家供应商不及格，{late_count} 张采购单逾期未到，新增 {inquiry_count} 份后备询价。", "{failing_count} vendors are failing, {late_count} purchase orders are overdue, and {inquiry_count} new inquiries are for backups."]
          - {each: failing, text: ["  {title}：评分 {score}", "  {title}: score {score}"]}
          - {each: late, text: ["  {number} {material.title}（{vendor.title}）逾期 {days(due, today)} 天", "  {number}, {material.title} from {vendor.title}: {days(due, today)} days late"]}

  - id: vendor_performance_review
    name: [供应商绩效检讨, Vendor performance review]
    needs: [vendor, quote]
    pipeline:
      - {capability: identify, item_types: Vendor, as: failing, where: "score < 60", sort: score, figures: {failing_count: count(failing)}}
      - {capability: compare, item_types: quote, as: offers, sort: price}
      - capability: identify
        table: offers
        as: at_risk
        compute: {other: "first(offers.vendor.title if offers.usable_price > 0 else null, offers.material, material)", other_price: "min(offers.usable_price, offers.material, material)"}
        where: "vendor.score < 60"
      - capability: create
        item_types: Alert
        say:
          - {when: failing_count, text: ["{failing_count} 家供应商评分低于 60：{join(failing.title)}。", "{failing_count} vendors score under 60: {join(failing.title)}."]}
          - {each: at_risk, limit: 10, text: ["  {material.title}：{vendor.title} {price}，{'可换 ' + other + ' ' + other_price if other else '没有后备'}", "  {material.title}: {vendor.title} at {price}; {other + ' offers ' + other_price if other else 'no backup'}"]}
    collaboration:
      onComplete:
        - {target: supply_chain_manager, condition: "result.failing_count > 0", taskType: repair_supply}

  - id: replenishment
    name: [短缺补货, Replenishment]
    needs: stock
    pipeline:
      - *shortages
      - {capability: compare, item_types: quote, as: offers, among: {material: short.code}, sort: -vendor.score}
      - capability: identify
        table: short
        as: wanted
        compute: {best: "first(offers.vendor if offers.usable_price > 0 else null, offers.material, code)"}
        where: "reorder > 0"
        figures: {request_count: count(wanted)}
      - {capability: create, item_types: pop_purchase_request, table: wanted, values: {number: "'PR-' + serial", material: code, vendor: best, quantity: reorder, unit: unit, date: today, status: "'open'"}}
      - capability: generate
        say:
          - text: ["{request_count} 种物料需要补货。", "{request_count} items need replenishing."]
          - {each: wanted, limit: 10, text: "  {title}: {reorder} {unit}"}
