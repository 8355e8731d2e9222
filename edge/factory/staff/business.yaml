# The business, its documents and its data.
staff:
  - id: business_dashboard
    name: [经营看板, Business dashboard]
    needs: sales_order
    pipeline:
      - &sales
        capability: compare
        item_types: sop_sale_order
        as: sold
        period: {field: date, default: this_month}
        where: "status != 'cancelled'"
        figures:
          order_count: distinct(sold.number)
          sales_amount: round(sum(sold.amount), 2)
          margin_amount: "round(sum(sold.margin), 2) if count(sold.margin) == count(sold) else null"
          margin_percent: round(100 * margin_amount / sales_amount, 1)
      - &by_product
        {capability: identify, table: sold, as: products, group_by: product, totals: {amount: sum(amount), margin: sum(margin)}, sort: margin / amount, focus: {product: first(products.product.title)}}
      - {capability: identify, table: sold, as: daily, group_by: date, totals: {amount: sum(amount)}, sort: date}
      - &open_orders
        capability: identify
        item_types: sales_order
        as: unfilled
        where: "status == 'open'"
        sort: due
        figures: {open_count: distinct(unfilled.number), overdue_count: "distinct(unfilled.number, unfilled.due < today)"}
      - &receivables
        capability: identify
        item_types: account
        as: owed
        compute: {left: "amount - coalesce(paid, 0)"}
        where: "kind == 'receivable' and left > 0"
        figures:
          receivable_amount: "round(sum(owed.left), 2) if stored('account') else null"
          overdue_receivable_amount: "round(sum(owed.left, owed.due < today), 2) if stored('account') else null"
      - capability: generate
        say:
          - &sales_line
            text:
              - "{period}订单 {order_count} 张，销售额 {sales_amount} 元{'，毛利 ' + margin_amount + ' 元（' + margin_percent + '%）' if not missing(margin_percent) else ''}。"
              - "Sales for {period}: {sales_amount} from {order_count} orders{', with a margin of ' + margin_amount + ' (' + margin_percent + '%)' if not missing(margin_percent) else ''}."
          - {when: missing(margin_amount), text: [有的产品没有成本，所以算不出毛利。, "Some products have no cost, so there is no margin to give."]}
          - &open_line {text: ["未结订单 {open_count} 张，其中 {overdue_count} 张已逾期。", "{open_count} orders are open, and {overdue_count} of them overdue."]}
          - &owed_line {when: "stored('account')", text: ["应收账款 {receivable_amount} 元，其中逾期 {overdue_receivable_amount} 元。", "Receivables are {receivable_amount}, of which {overdue_receivable_amount} is overdue."]}
        show:
          - {table: daily, title: [每日销售额, Sales by day], columns: {date: [日期, Date], amount: [销售额, Sales]}, chart: {kind: line, label: date, value: amount}}
          - &product_table
            {table: products, title: [各产品, By product], columns: {product.title: [产品, Product], amount: [销售额, Sales], "round(100 * margin / amount, 1) if not missing(product.unit_cost) else null": [毛利率 %, Margin %]}, chart: {label: product.title, value: amount}}

  - id: data_analysis_report
    name: [经营报告, Business report]
    needs: sales_order
    schedule: {cron: "3 8 * * *", arguments: {period: yesterday}}
    pipeline:
      - *sales
      - *by_product
      - capability: identify
        item_types: acc_ProfitandLoss
        as: booked
        period: {field: date, default: this_month}
        where: "kind in ['revenue', 'cost', 'expense']"
        figures: {profit_amount: "round(sum(booked.amount if booked.kind == 'revenue' else -booked.amount), 2) if count(booked) else null"}
      - &low_stock
        capability: identify
        item_types: part
        as: short
        compute: {on_hand: "sum(convert(stock.quantity, stock.unit, stock.material.unit), stock.material, code)"}
        where: "stored('stock') and on_hand < coalesce(safety_stock, sum(stock.safety_stock, stock.material, code))"
        figures: {short_count: count(short)}
      - {capability: identify, item_types: Vendor, as: moved, where: "abs(score - previous_score) >= 5", sort: score - previous_score, figures: {moved_count: count(moved)}}
      - capability: generate
        output: report
        say:
          - *sales_line
          - {when: not missing(profit_amount), text: ["账面利润 {profit_amount} 元。", "The booked profit is {profit_amount}."]}
          - &short_line {when: short_count, text: ["{short_count} 种物料低于安全库存：{join(short.title)}。", "{short_count} items are under their safety stock: {join(short.title)}."]}
          - {each: moved, limit: 3, text: ["供应商{title}的评分从 {previous_score} 变为 {score}。", "The score of {title} went from {previous_score} to {score}."]}
        show:
          - *product_table
          - {table: short, title: [缺料, Shortages], columns: {title: [物料, Item], on_hand: [库存, On hand], safety_stock: [安全库存, Safety stock], unit: [单位, Unit]}}

  - id: order_profit
    name: [订单利润核算, Profit by order]
    needs: sales_order
    pipeline:
      - {<<: *sales, period: {field: date, default: today}}
      - capability: create
        item_types: Report
        say:
          - *sales_line
          - {each: findings, text: "  {message}"}
        show:
          - table: sold
            title: [各订单, By order]
            columns: {number: [订单, Order], customer: [客户, Customer], product.title: [产品, Product], amount: [销售额, Sales], margin: [毛利, Margin], "round(100 * margin / amount, 1)": [毛利率 %, Margin %]}
            chart: {label: number, value: margin}

  - id: order_tracking
    name: [客户订单追踪, Order tracking]
    needs: sales_order
    pipeline:
      - *open_orders
      - {capability: validate, item_types: sop_delivery_order, rules: delivery, as: deliveries, figures: {delayed_count: count(deliveries.hits > 0)}}
      - capability: create
        item_types: Alert
        say:
          - {when: overdue_count + delayed_count, text: ["{overdue_count} 张订单逾期，{delayed_count} 张发货单延误。", "{overdue_count} orders are overdue, and {delayed_count} deliveries delayed."]}
          - {each: unfilled, when: "due < today", limit: 10, text: ["  {number} {customer} {product.title}：逾期 {days(due, today)} 天", "  {number}, {product.title} for {customer}: {days(due, today)} days late"]}

  - id: boss_assistant
    name: [待您决定, For your attention]
    pipeline:
      - *open_orders
      - *receivables
      - *low_stock
      - {capability: identify, item_types: vendor, as: failing, where: "score < 60", figures: {failing_count: count(failing)}}
      - {capability: identify, item_types: change, as: undecided, where: "status == 'waiting'", figures: {change_count: count(undecided)}}
      - {capability: validate, item_types: limit_test, rules: limits, as: tests, figures: {breach_count: count(tests.hits > 0), approval_count: count(approvals)}}
      - capability: generate
        say:
          - text: ["待确认的操作 {approval_count} 项，待评审的变更 {change_count} 份，逾期订单 {overdue_count} 张。", "{approval_count} actions wait for approval, {change_count} changes for review, and {overdue_count} orders are overdue."]
          - {each: approvals, limit: 3, text: "  {calls}"}
          - {when: breach_count, text: ["{breach_count} 项检测超出限值：{join(tests.product.title, tests.hits > 0)}。", "{breach_count} tests are outside their limits: {join(tests.product.title, tests.hits > 0)}."]}
          - *short_line
          - {when: failing_count, text: ["{failing_count} 家供应商不及格：{join(failing.title)}。", "{failing_count} vendors are failing: {join(failing.title)}."]}
          - *owed_line

  - id: document_agent
    name: [文档, Documents]
    needs: document
    pipeline:
      - capability: identify
        item_types: document
        as: found
        compute: {likeness: "relevance(title + ' ' + category + ' ' + text, request)"}
        where: "likeness >= 0.15 and likeness >= 0.6 * max(likeness)"
        sort: -likeness
        limit: 3
        figures: {document_count: count(found), document: first(found.code)}
        checks:
          - {when: "count(found) == 0", text: ["{stored('document')} 份文档里没有找到相关内容。", "None of the {stored('document')} documents seems to cover that."]}
      - capability: generate
        say:
          - {each: found, text: ["《{title}》（{code}）：{excerpt(text, request)}", "{title} ({code}): {excerpt(text, request)}"]}

  - id: data_identify
    name: [数据识别, Classification]
    needs: part
    pipeline:
      - {capability: identify, item_types: part, rules: category, as: unsorted, where: missing(category), figures: {unclassified_count: count(unsorted), identified_count: count(unsorted.guess)}}
      - capability: generate
        say:
          - text: ["{unclassified_count} 种物料没有类别，识别出 {identified_count} 种。记录未改动。", "{unclassified_count} parts have no category, and {identified_count} could be identified. Nothing was changed."]
          - {each: unsorted, when: guess, limit: 8, text: "  {title} → {guess}"}
        show:
          - {table: unsorted, title: [识别结果, Suggested categories], columns: {code: [编码, Code], title: [物料, Item], guess: [类别, Category]}}

  - id: data_inspection
    name: [数据体检, Data health check]
    needs: part
    pipeline:
      - capability: validate
        item_types: &master_data [part, vendor, stock, bom, quote]
        rules: data
        figures:
          record_count: count(part) + count(vendor) + count(stock) + count(bom) + count(quote)
          faulty_count: count(part.hits > 0) + count(vendor.hits > 0) + count(stock.hits > 0) + count(bom.hits > 0) + count(quote.hits > 0)
      - {capability: identify, table: findings, as: kinds, group_by: rule, totals: {example: first(message), records: max(count), priority: first(priority)}, sort: priority}
      - capability: generate
        say:
          - text: ["检查了 {record_count} 条主数据，{faulty_count} 条有问题。", "{record_count} master records were checked, and {faulty_count} have faults."]
          - {each: kinds, limit: 12, text: "  {priority} {example}{tr('，共 ', '; ') + records + tr(' 条', ' in all') if records > 1 else ''}"}
        suggest:
          - {when: faulty_count, text: [说“数据修复”可先查看能自动纠正的部分, Say “repair the data” to see what can be corrected by rule]}

  - id: data_repair
    name: [数据修复, Data repair]
    needs: part
    pipeline:
      - {capability: repair, item_types: *master_data, rules: data}
      - capability: generate
        say:
          - {when: "changed > 0", text: ["{changed} 条主数据可以按规则纠正。", "{changed} master records can be corrected by rule."]}
          - {when: "changed == 0", text: [没有能按规则纠正的记录。, No record can be corrected by rule.]}

  # The cost approach: what entering the records again would cost. The rates are assumptions, and the answer says so.
  - id: data_valuation
    name: [数据资产估值, Data valuation]
    needs: part
    pipeline:
      - capability: identify
        table: record_counts
        as: assets
        context: {master_rate: 30, transaction_rate: 5}
        compute:
          rate: "master_rate if type in ['part', 'vendor', 'bom', 'document', 'process_setting'] else transaction_rate"
          value: round(count * rate * filled_percent / 100, 2)
        sort: -value
        figures: {record_count: sum(assets.count), total_value: "round(sum(assets.value), 2)"}
      - capability: generate
        say:
          - text:
              - "按重置成本法，{record_count} 条记录约值 {total_value} 元。假设主数据每条 {master_rate} 元、业务记录每条 {transaction_rate} 元，再按字段完整度折算。"
              - "At replacement cost, {record_count} records are worth about {total_value}. That assumes {master_rate} for a master record and {transaction_rate} for any other, times how complete they are."
        show:
          - {table: assets, title: [数据资产, Data assets], columns: {label: [类型, Type], count: [条数, Records], "round(filled_percent, 1)": [完整度 %, Complete %], value: [估值, Value]}, chart: {label: label, value: value}}

  - id: system_health_check
    name: [系统健康, System health]
    pipeline:
      - capability: generate
        figures: {disk_percent: "round(first(system.disk_percent), 1)", memory_percent: first(system.memory_percent), alert_count: count(alerts), failed_task_count: "count(tasks.status == 'failed')"}
        say:
          - text:
              - "本机磁盘已用 {disk_percent}%（剩 {round(first(system.disk_free_gb), 1)} GB），内存已用 {memory_percent}%，告警 {alert_count} 条，失败任务 {failed_task_count} 个。"
              - "This box has used {disk_percent}% of its disk ({round(first(system.disk_free_gb), 1)} GB free) and {memory_percent}% of its memory. {alert_count} alerts stand, and {failed_task_count} tasks have failed."
          - {each: alerts, text: "  {text}"}
