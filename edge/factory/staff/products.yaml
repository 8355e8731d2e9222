# Products: structure, cost, process, quality, compliance and changes.
staff:
  - id: bom_manage
    name: [物料清单, Bill of materials]
    needs: bom
    pipeline:
      - capability: identify
        item_types: bom
        as: lines
        match: {product: product}
        compute: {cost: "convert(quantity, unit, material.unit) * material.unit_cost", per: "coalesce(unit, material.unit)"}
        sort: -cost
        figures: {line_count: count(lines)}
        focus: {material: first(lines.material.title), product: args.product}
        checks: &has_bom
          - {when: "count(lines) == 0", text: ["{args.product}还没有物料清单。", "{args.product} has no bill of materials."]}
      - capability: generate
        say:
          - text: ["{args.product}的物料清单有 {line_count} 项。", "The BOM of {args.product} has {line_count} lines."]
          - {each: lines, limit: 20, text: "  {material.title}: {quantity} {per}"}
        show:
          - {table: lines, title: [物料清单, Bill of materials], columns: {material: [编码, Code], material.title: [物料, Item], quantity: [用量, Quantity], per: [单位, Unit]}}

  - id: cost_optimizer
    name: [成本构成, Cost breakdown]
    needs: bom
    pipeline:
      - capability: optimize
        item_types: bom
        as: lines
        match: {product: product}
        expand: {parent: product, child: material, times: quantity, every_level: true}
        compute:
          used: "convert(quantity, unit, material.unit)"
          is_made: "count(bom.product, bom.product, material) > 0"
          price: "material.unit_cost if material.unit_cost >= 0 else null"
        checks: *has_bom
      - capability: identify
        table: lines
        as: drivers
        where: not is_made
        group_by: material
        totals: {used: sum(used), cost: sum(used * price), unpriced: "count(missing(used * price))", saving: "sum(used * greatest(price - best_price, 0))", best_price: min(best_price)}
        sort: -cost
        figures:
          material_cost: round(sum(drivers.cost), 2)
          processing_cost: "round(coalesce(first(lines.product.conversion_cost), 0) + sum(lines.used * lines.material.conversion_cost, lines.is_made), 2)"
          total_cost: round(material_cost + processing_cost, 2)
          saving: round(sum(drivers.saving), 2)
          cost_reduction_percent: round(100 * saving / total_cost, 1)
        focus: {material: first(drivers.material.title), product: args.product}
      - capability: generate
        say:
          - text:
              - "{args.product}的单位成本为 {total_cost} 元（材料 {material_cost}，加工 {processing_cost}），{first(drivers.material.title)}占 {round(100 * first(drivers.cost) / total_cost, 1)}%；改按合格供应商的最低报价采购可降 {cost_reduction_percent}%。"
              - "{args.product} costs {total_cost} a unit ({material_cost} materials, {processing_cost} processing), {round(100 * first(drivers.cost) / total_cost, 1)}% of it {first(drivers.material.title)}. Buying at the best usable quotes would cut {cost_reduction_percent}%."
          - {each: drivers, text: "  {material.title}: {round(cost, 2)} ({round(100 * cost / total_cost, 1)}%)"}
          - {when: sum(drivers.unpriced), text: ["未计入没有成本的物料：{join(drivers.material.title, drivers.unpriced > 0)}。", "Left out, for want of a cost: {join(drivers.material.title, drivers.unpriced > 0)}."]}
        suggest:
          - {each: drivers, when: "saving > 0.002 * total_cost", limit: 2, text: ["{material.title}改按 {best_price} 元采购，每单位产品省 {round(saving, 2)} 元", "Buy {material.title} at {best_price}, to save {round(saving, 2)} a unit"]}
        show:
          - table: drivers
            title: [成本动因, Cost drivers]
            columns: {material.title: [物料, Item], used: [用量, Quantity], cost: [成本, Cost], "round(100 * cost / total_cost, 1)": [占比 %, Share %], saving: [可节省, Saving]}
            chart: {label: material.title, value: cost}

  # It proposes only settings that have been run at least three times, and whose yield is no worse than today's.
  - id: process_optimization
    name: [工艺优化, Process optimisation]
    needs: process_run
    pipeline:
      - {capability: identify, item_types: process_setting, as: in_force, match: {product: product}}
      - capability: optimize
        item_types: process_run
        as: runs
        match: {product: product}
        compute: {settings: &settings "text(temperature) + '/' + pressure + '/' + speed + '/' + minutes"}
        sort: -date
        checks:
          - {when: "count(runs) == 0", text: ["{args.product}还没有生产记录，无从优化。", "{args.product} has no recorded runs to learn from."]}
      - {capability: identify, table: in_force, compute: {settings: *settings}}
      - capability: identify
        table: runs
        as: tried
        compute: {is_current: "settings == coalesce(first(in_force.settings), first(runs.settings))"}
        group_by: [product, settings, temperature, pressure, speed, minutes, is_current]
        totals: {batches: count(batch), cost: mean(unit_cost), mean_yield: mean(yield_percent)}
        sort: cost
        figures: {current_cost: "round(first(tried.cost, tried.is_current), 2)", current_yield: "round(first(tried.mean_yield, tried.is_current), 2)"}
      - capability: identify
        table: tried
        as: best
        where: "batches >= 3 and not is_current and cost < current_cost and round(mean_yield, 2) >= current_yield"
        limit: 1
        figures:
          cost_reduction_percent: "coalesce(round(100 * (1 - first(best.cost) / current_cost), 1), 0)"
          yield_gain_percent: "coalesce(round(first(best.mean_yield) - current_yield, 1), 0)"
        checks:
          - {when: "count(best) == 0", text: ["{args.product}的 {count(runs)} 批生产记录里，没有比现行参数更省且收率不降的做法。", "Of {count(runs)} recorded runs of {args.product}, no settings cost less than today's without losing yield."]}
      - {capability: create, item_types: process_setting, table: best, values: {product: product, temperature: temperature, pressure: pressure, speed: speed, minutes: minutes}}
      - capability: generate
        say:
          - each: best
            text:
              - "{args.product}：{batches} 批记录显示，新参数使单位成本从 {current_cost} 元降到 {round(cost, 2)} 元（{cost_reduction_percent}%），收率从 {current_yield}% 到 {round(mean_yield, 2)}%。"
              - "{args.product}: over {batches} runs, the new settings cut the unit cost from {current_cost} to {round(cost, 2)} ({cost_reduction_percent}%), with yield from {current_yield}% to {round(mean_yield, 2)}%."
        suggest:
          - text: [先按新参数小试一批，确认质量后再全面切换, "Run one trial batch with the new settings, and check its quality, before changing over"]
        show:
          - table: tried
            title: [试过的参数, Settings that have been run]
            columns: {temperature: [温度, Temperature], pressure: [压力, Pressure], speed: [速度, Speed], minutes: [时长, Minutes], batches: [批数, Runs], "round(cost, 2)": [单位成本, Unit cost], "round(mean_yield, 2)": [收率 %, Yield %]}

  - id: quality_inspect
    name: [质量, Quality]
    needs: inspection
    pipeline:
      - capability: inspect
        item_types: inspection
        as: checked
        match: {product: product, batch: batch}
        period: {field: date}
        sort: -date
        figures:
          inspected_count: sum(checked.inspected)
          failed_count: sum(checked.failed)
          pass_rate: round(100 - 100 * failed_count / inspected_count, 2)
          subject: "trim(args.product + ' ' + args.batch)"
        checks:
          - {when: "count(checked) == 0", text: ["{subject}（{period}）没有检验记录。", "There are no inspections{' of ' + subject if subject else ''} ({period})."]}
      - {capability: identify, table: checked, as: defects, where: "failed > 0 and defect", group_by: defect, totals: {failed: sum(failed)}, sort: -failed}
      - {capability: identify, table: checked, as: products, group_by: product, totals: {inspected: sum(inspected), failed: sum(failed)}, sort: "-failed / inspected"}
      - capability: generate
        focus: {product: first(products.product.title)}
        say:
          - text: ["{subject}合格率 {pass_rate}%（{period}，检验 {inspected_count}，不合格 {failed_count}）。", "{subject + ': the' if subject else 'The'} pass rate is {pass_rate}% ({period}; {failed_count} of {inspected_count} failed)."]
          - {each: defects, limit: 3, text: "  {defect}: {failed}"}
          - {when: "count(products) > 1", text: ["最低的是{first(products.product.title)}。", "The lowest is {first(products.product.title)}."]}
        show:
          - {table: defects, title: [缺陷, Defects], columns: {defect: [缺陷, Defect], failed: [数量, Count]}, chart: {label: defect, value: failed}}
          - {table: products, title: [各产品, By product], columns: {product.title: [产品, Product], inspected: [检验数, Inspected], "round(100 - 100 * failed / inspected, 2)": [合格率 %, Pass rate %]}}

  - id: compliance_check
    name: [合规, Compliance]
    needs: limit_test
    pipeline:
      - capability: validate
        item_types: limit_test
        rules: limits
        as: tests
        match: {product: product}
        where: "not (missing(maximum) and missing(minimum))"
        figures: {test_count: count(tests), breach_count: count(tests.hits > 0)}
        focus: {product: "coalesce(first(tests.product.title, tests.hits > 0), first(tests.product.title))"}
        checks:
          - {when: "test_count == 0", text: ["{args.product}没有合规检测记录，无法判断。", "There is no compliance test{' of ' + args.product if args.product else ''} to judge by."]}
      - capability: generate
        say:
          - text: ["{args.product}已检测 {test_count} 项，{'全部在限值内' if breach_count == 0 else breach_count + ' 项超出限值'}。", "{args.product + ': ' if args.product else ''}{breach_count} of {test_count} tested items are outside their limits."]
          - {each: findings, text: "  {message}"}
        show:
          - {table: tests, title: [检测结果, Tests], columns: {product.title: [产品, Product], item: [项目, Item], value: [检测值, Value], minimum: [下限, Minimum], maximum: [上限, Maximum], unit: [单位, Unit], standard: [标准, Standard]}}

  - id: ecr_reviewer
    name: [变更评审, Change review]
    needs: change
    pipeline:
      - capability: validate
        item_types: change
        rules: review
        as: changes
        match: {number: change_id}
        where: "args.change_id or status == 'waiting'"
        sort: date
        figures: {change_count: count(changes), concern_count: sum(changes.hits)}
        focus: {change_id: first(changes.number)}
      - capability: generate
        say:
          - {when: not args.change_id, text: ["{change_count} 份变更待评审，有 {concern_count} 处疑点。", "{change_count} changes wait for review, with {concern_count} concerns."]}
          - {each: changes, text: ["{number}（{label(status)}）：{subject}{'，未发现问题' if hits == 0 else ''}", "{number} ({label(status)}): {subject}{'. No concern' if hits == 0 else ''}"]}
          - {each: findings, text: "  {message}"}
        show:
          - {table: changes, title: [变更, Changes], columns: {number: [单号, Number], subject: [内容, Subject], material.title: [物料, Item], requester: [申请人, Requester], date: [日期, Date], label(status): [状态, Status]}}

  - id: change_analyst
    name: [变更影响, Change impact]
    needs: change
    pipeline:
      - {capability: identify, item_types: change, as: asked, match: {number: change_id}}
      - {capability: identify, item_types: bom, as: used_in, among: {material: asked.material}, expand: {parent: material, child: product, times: quantity, every_level: true}, group_by: product}
      - {capability: identify, item_types: stock, as: held, among: {material: asked.material}}
      - {capability: identify, item_types: purchase_order, as: bought, among: {material: asked.material}, where: "missing(received) and status not in ['closed', 'cancelled']"}
      - capability: identify
        item_types: sales_order
        as: sold
        where: "status not in ['closed', 'cancelled'] and (product == first(asked.material) or count(used_in.product, used_in.product, product) > 0)"
        figures:
          product_count: count(used_in)
          stock_quantity: "sum(convert(held.quantity, held.unit, held.material.unit))"
          purchase_count: count(bought)
          order_count: distinct(sold.number)
          order_amount: round(sum(sold.quantity * sold.price), 2)
        focus: {product: "coalesce(first(used_in.product.title), first(asked.material.title))", material: first(asked.material.title)}
      - capability: generate
        say:
          - each: asked
            text:
              - "{number} 涉及{material.title}：影响 {product_count} 种产品、{order_count} 张未结销售订单（{order_amount} 元）、{purchase_count} 张在途采购单，以及库存 {stock_quantity} {material.unit}。"
              - "{number} changes {material.title}. It affects {product_count} products, {order_count} open sales orders ({order_amount}), {purchase_count} open purchase orders, and {stock_quantity} {material.unit} in stock."
          - {when: product_count, text: "  {join(used_in.product.title)}"}
        show:
          - {table: sold, title: [受影响的订单, Orders affected], columns: {number: [订单, Order], customer: [客户, Customer], product.title: [产品, Product], quantity: [数量, Quantity], due: [交期, Due]}}

  - id: plm_brain
    name: [产品生命周期, Product lifecycle]
    needs: part
    pipeline:
      - {capability: identify, item_types: part, as: asked, match: {code: product}, figures: {state: first(asked.state), revision: first(asked.revision)}}
      - {capability: identify, item_types: change, as: history, among: {material: asked.code}, sort: -date, figures: {change_count: count(history)}}
      - capability: generate
        say:
          - text: ["{args.product}：状态{coalesce(label(state), '未记录')}，版本 {coalesce(revision, '未记录')}，有 {change_count} 次变更。", "{args.product}: state {coalesce(label(state), 'not recorded')}, revision {coalesce(revision, 'not recorded')}, with {change_count} changes."]
          - {each: history, text: "  {date} {number} {subject} ({label(status)})"}
        show:
          - {table: history, title: [变更历史, History], columns: {date: [日期, Date], number: [单号, Number], subject: [内容, Subject], revision: [版本, Revision], label(status): [状态, Status]}}
