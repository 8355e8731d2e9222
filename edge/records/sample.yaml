# Seed data for sample_data.py. All names and numbers are fictional.
warehouses: {W1: 原料仓;raw materials warehouse;一号仓, W2: 成品仓;finished goods warehouse;二号仓, W3: 罐区;tank farm, W4: 五金库;spare parts store;备件库}
customers: [丰收农资, 绿源农场, 北方种业, 江南农服, 金穗合作社, 远洋贸易]
# Name and aliases, score, previous score, and days until the qualification expires.
vendors:
  - [宏泰化工;Hongtai Chemical, 88, 86, 400]
  - [华鑫矿业;Huaxin Mining, 76, 82, 210]
  - [东方硫业;Dongfang Sulphur, 91, 90, 530]
  - [金源化工;Jinyuan Chemical, 54, 63, 120]
  - [长江氨业;Changjiang Ammonia, 83, 81, 300]
  - [恒通包装;Hengtong Packaging, 72, 71, -15]
  - [瑞丰包装;Ruifeng Packaging, 85, 78, 260]
  - [顺达五金;Shunda Hardware, 48, 52, 90]
  - [精工机电;Jinggong Machinery, 80, 80, 340]
# Name and aliases, unit, cost, category, warehouse, stock, safety stock, and vendors (1-based indexes into `vendors`).
materials:
  - [硫酸;sulfuric acid;sulphuric acid, 吨, 420, 原材料, W3, 186.5, 120, [1, 3, 4]]
  - [液氨;liquid ammonia;ammonia, 吨, 2900, 原材料, W3, 24, 40, [5, 1, 4]]
  - [磷矿石;phosphate rock;磷矿, 吨, 780, 原材料, W1, 2350, 1500, [2, 4]]
  - [硫磺;sulfur;sulphur, 吨, 1250, 原材料, W1, 310, 200, [3, 4]]
  - [尿素;urea, 吨, 1950, 原材料, W1, 428, 200, [5, 1]]
  - [氯化钾;potash;potassium chloride, 吨, 2600, 原材料, W1, 62, 100, [2, 1]]
  - [硫酸钾;potassium sulfate, 吨, 3300, 原材料, W1, 95, 60, [1, 4]]
  - [硫酸铵;ammonium sulfate, 吨, 900, 原材料, W1, 140, 50, [5, 1]]
  - [纯碱;soda ash, 吨, 1700, 原材料, W1, 36, 15, [1, 4]]
  - [烧碱;caustic soda;片碱, 吨, 3100, 原材料, W1, 12, 10, [1, 4]]
  - [盐酸;hydrochloric acid, 吨, 260, 原材料, W3, 18, 10, [1, 3]]
  - [甲醇;methanol, 吨, 2500, 原材料, W3, 22, 10, [1, 5]]
  - [防结块剂;anti-caking agent, 公斤, 9.5, 原材料, W1, 5200, 3000, [1, 4]]
  - [编织袋;woven bag;woven bags, 条, 1.4, 包装材料, W1, 18000, 30000, [6, 7]]
  - [吨袋;bulk bag;bulk bags, 条, 32, 包装材料, W1, 2400, 800, [6, 7]]
  - [纸箱;carton;cartons, 个, 3.2, 包装材料, W1, 6500, 2000, [6, 7]]
  - [6205轴承;6205 bearing;6205 bearings, 个, 18, 备件, W4, 46, 20, [8, 9]]
  - [6308轴承;6308 bearing;6308 bearings, 个, 54, 备件, W4, 6, 10, [8, 9]]
  - [M12螺栓;M12 bolt;M12 bolts, 个, 0.8, 备件, W4, 3200, 1000, [8, 9]]
  - [三角带;V-belt, 条, 26, "", W4, 38, 20, [8, 9]]
  - [齿轮油;gear oil, 桶, 860, "", W4, 9, 4, [9, 8]]
  - [劳保手套;work gloves, 双, 3.5, "", W4, 900, 300, [8]]
# Name and aliases, state, revision, processing cost, price as a multiple of cost, failure rate, and BOM.
products:
  - [磷酸;phosphoric acid, released, B, 160, 0, 0, {磷矿石: 3.3, 硫酸: 2.7}]
  - [磷酸一铵;MAP;monoammonium phosphate, released, C, 380, 1.16, 0.015, {磷酸: 0.48, 液氨: 0.135, 防结块剂: 2, 编织袋: 20}]
  - [磷酸二铵;DAP;diammonium phosphate, released, B, 420, 1.12, 0.02, {磷酸: 0.47, 液氨: 0.23, 防结块剂: 2, 编织袋: 20}]
  - [复合肥;compound fertilizer;NPK, released, D, 260, 1.04, 0.04, {磷酸一铵: 0.33, 尿素: 0.25, 氯化钾: 0.25, 硫酸铵: 0.12, 编织袋: 20}]
  - [水溶肥;water-soluble fertilizer, trial, A, 540, 1.35, 0.025, {磷酸一铵: 0.35, 尿素: 0.3, 硫酸钾: 0.35, 纸箱: 50}]
defects: [水分超标, 粒度不匀, 结块, 包装破损, 养分偏低]
# Invalid records for the data rules to detect.
faulty_parts:
  - {code: M901, name: "  石灰石 ", unit: 吨, unit_cost: 95, category: 原材料}
  - {code: M902, name: 膨润土, unit: T, unit_cost: 410, category: 原材料}
  - {code: M903, name: 滤布, unit_cost: 65}
  - {code: M904, name: 消泡剂, unit: 公斤, unit_cost: -12, category: 原材料}
  - {code: M905, name: 机械密封, unit: 套, unit_cost: 340, category: 备件}
  - {code: M906, name: 机械密封, unit: 套, unit_cost: 355, category: 备件}
# Item, unit, minimum, maximum, and typical value.
limits: [[镉, mg/kg, null, 10, 4.2], [砷, mg/kg, null, 50, 18], [总养分, "%", 45, null, 52], [水分, "%", null, 2.5, 1.6]]
# Temperature, pressure and minutes, yield, and cost relative to the current cost. The first entry is active.
settings: [[135, 0.32, 90, 95.6, 1], [128, 0.32, 95, 96.1, 0.938], [120, 0.3, 80, 91.2, 0.92], [142, 0.35, 85, 95.9, 1.03]]
# Number, subject, part, replacement, reason, days ago, status and revision.
changes:
  - [ECR-1021, 包装由编织袋改为吨袋, 编织袋, 吨袋, 大客户要求散装卸货, 20, waiting, ""]
  - [ECR-1022, 钾源改用硫酸钾, 氯化钾, 硫酸钾, "", 6, waiting, ""]
  - [ECR-1023, 提高水溶肥的溶解速度, 水溶肥, "", 客户反馈有残渣, 2, waiting, B]
  - [ECO-0987, 调整中和度, 磷酸一铵, "", 降低氨耗, 150, implemented, B]
  - [ECO-1004, 增加防结块处理, 磷酸一铵, "", 雨季结块投诉, 60, implemented, C]
  - [ECO-1010, 更换磷矿石品位, 磷矿石, "", 原矿镉含量偏高, 12, approved, ""]
documents:
  - [硫酸储存与泄漏处置规程, 操作规程, 硫酸储罐应远离可燃物，围堰容量不小于最大单罐容积。发生泄漏时，先撤离无关人员，再用砂土围堵，并用石灰中和。皮肤接触后立即用大量清水冲洗十五分钟。]
  - [液氨卸车操作规程, 操作规程, 卸车前检查鹤管、静电接地和喷淋装置。卸车压力不得超过1.6兆帕，全程须有两人在场。闻到氨味应立即停止卸车并开启喷淋。]
  - [造粒机维护手册, 设备手册, 造粒机轴承每运行五百小时加注一次润滑脂。三角带每月检查张紧度。齿轮油每半年更换一次。]
  - [宏泰化工年度采购合同, 合同, 付款条件为货到验收后三十天电汇。逾期交货每日按货值千分之五支付违约金。合同有效期一年。]
  - [Incoming inspection procedure, procedure, Every lot of raw material is sampled within 24 hours of arrival. A lot that fails is held in quarantine and returned to its vendor within five days.]
  - [Forklift safety manual, manual, Only licensed drivers may operate a forklift. The speed limit in a warehouse is 5 km/h. Check the brakes and the horn before each shift.]
