# Ten to twenty varied examples for each tool work well. {name} is filled from the pool of that name,
# or from the schema for a number or an enum.
tools:
  - name: order_status
    description: 查询销售订单的进度 / where a sales order has got to
    effect: read
    parameters:
      type: object
      properties:
        order: {type: string, description: 订单号 / the order number}
      required: [order]
    run: {script: order_status.py}
    patterns: ['查订单 ?(?P<order>SO-\d+)']
    examples:
      - "{order}发货了吗"
      - "订单{order}到哪一步了"
      - "帮我看看{order}的进度"
      - "客户在催{order}，什么时候能交"
      - "{order}这单做完没有"
      - "查一下订单进度"
      - "我的订单发了没"
      - "where is order {order}"
      - "has {order} shipped yet"
      - "status of {order} please"
      - "track an order"
      - {text: SO-1187 什么状态, arguments: {order: SO-1187}}

  - name: request_repair
    description: 为设备报修 / raise a repair ticket for a machine
    effect: write                # so it waits for approval
    run: {script: request_repair.py}
    parameters:
      type: object
      properties:
        machine: {type: string, description: 设备 / the machine}
      required: [machine]
    examples:
      - "给{machine}报修"
      - "{machine}坏了，叫人来修"
      - "帮我开一张{machine}的维修单"
      - "{machine}有异响，安排维修"
      - "请维修工来看看{machine}"
      - "{machine}需要修一下"
      - "我要报修"
      - "开个维修单"
      - "raise a repair ticket for the {machine}"
      - "the {machine} is down, send maintenance"
      - "get someone to fix the {machine}"
      - "I need to report a breakdown"

  - name: energy_use
    description: 一段时间的用电量 / electricity used in a period
    effect: read
    # With no `run`, the call goes back to the caller.
    keywords: [用电量, 能耗]
    parameters:
      type: object
      properties:
        period: {type: string, enum: [today, yesterday, this_week, this_month, last_month]}
    examples:
      - "{period}用了多少电"
      - "看下{period}的能耗"
      - "{period}电表走了多少度"
      - "{period}全厂耗电情况"
      - "电用得多不多"
      - "查用电量"
      - "how much power did we use {period}"
      - "electricity consumption for {period}"
      - "show energy usage"
      - "kWh used {period}"

# Real values teach the router where a name begins and ends. Requests may still name others.
pools:
  order: [SO-1042, SO-20931, SO-77, SO-5310, SO-88214, SO-306, DD240815, DD250102, 2025-0457, A7731]
  machine: [注塑机, 空压机, 三号冲床, 2号锅炉, 包装机, 叉车, 数控车床, 冷却塔, 贴标机, 行车, 激光切割机, 烘箱,
            compressor, lathe, forklift, conveyor, boiler, label printer, hydraulic press, chiller]

# Requests that need a plan, not one call.
goals:
  - 想办法把电费降下来
  - 为什么最近订单老是延期，怎么改进
  - 制定一个减少设备停机的方案
  - work out how to cut our energy bill
  - why are orders late, and what should we do about it
