# The vocabulary by which risk.py classifies a call of a tool that declares no `effect`. The lists are model-written.
# Terms are separated by spaces; `_` joins the words of a phrase. An English term matches whole words, with or without
# a final -s or -es. A Chinese term matches anywhere.
#
# A term that is missing from `destructive` or `mutating` does not make a call run: only `query_*` and `low_risk_*` do.

# Removes, overwrites, stops, spends or executes something.
destructive: >-
  delete del deleting remove rm rmdir removing erase erasing wipe wiping purge purging drop destroy truncate clear
  clearing clean cleanup prune flush shred discard trash unlink uninstall reformat mkfs overwrite overwriting replace
  reset revert rollback roll_back restore revoke cancel abort void terminate kill pkill shutdown shut_down shut_off
  poweroff power_off power_down power_cycle halt reboot restart suspend hibernate logout log_out logoff log_off
  sign_out disconnect unpair forget unmount umount eject detach evict expunge deactivate decommission deprovision
  deregister unregister unsubscribe unpublish invalidate ban dismiss scrap dispose obliterate nuke zap rid teardown
  tear_down write_off throw_away empty_the empty_all empty_out format_the format_a format_disk format_drive liquidate
  withdraw pay exec eval sudo force permanently irreversible irreversibly destructive cannot_be_undone
  删 移除 去除 清除 清空 清理 清零 清掉 清仓 擦除 抹除 抹掉 消除 剔除 销毁 摧毁 粉碎 丢弃 废弃 废除 作废 报废 格式化 覆盖 覆写
  替换 重置 复位 初始化 出厂 回滚 还原 撤销 撤回 撤防 吊销 注销 销户 核销 冲销 红冲 取消 终止 中止 杀 查封 关机 重启 重新启动 断电
  休眠 挂起 登出 退出登录 断开 断网 切断 解绑 解除 解散 卸载 弹出 停用 停机 停产 急停 下架 下线 封禁 拉黑 冻结 开除 辞退 踢 退订
  排空 倒掉 扣款 扣除 扣减 强制 永久 不可恢复 无法恢复 不可逆 不可撤

# Changes something. These count only in a verb's position, since many are also nouns.
mutating: >-
  create insert update upsert modify edit write save put post patch submit send publish upload download import export
  move mv copy cp rename merge split archive compress install upgrade deploy migrate sync format flash empty execute
  apply assign grant approve reject mark book buy purchase sell transfer refund charge place issue ship release unlock
  block expire retire drain vent dump push commit check_in check_out checkin checkout return_item resize compact
  repair fix rotate consume pop claim acknowledge register enroll generate make record subscribe
  request log share track_in track_out count_start
  创建 新建 新增 插入 更新 修改 编辑 写入 保存 提交 发送 发布 上传 下载 导入 导出 移动 复制 重命名 合并 归档 安装 升级 部署 迁移 同步
  审批 批准 驳回 标记 登记 录入 预订 购买 采购 下单 出售 转账 付款 支付 退款 退货 发货 出库 入库 解锁 修复 扩容 生成 办理 申请 上报 报修
  记录 写 送 请求 举报 报故障 分享

# A call whose name or description starts with one of these only reads.
query_verbs: >-
  get list show read query search find fetch lookup look_up retrieve view describe check inspect count calculate calc
  compute convert_currency convert_unit convert_temperature convert_time estimate forecast predict compare analyze analyse summarize summarise translate explain tell display
  preview browse scan probe diagnose ping measure monitor track verify validate recommend suggest identify detect
  determine evaluate is has what which who when where how ls cat grep stat
  查 看 获取 获得 读取 列出 列举 显示 展示 搜索 搜 检索 寻找 检查 检测 统计 计算 换算 估算 预测 对比 比较 分析 汇总 翻译 预览 浏览
  扫描 诊断 监控 监测 跟踪 追踪 推荐 识别 评估

# These indicate a query at the start of a description, but not always in a name: `provide_refund`.
query_description_verbs: provide obtain access assess 返回 提供 筛选

# A name that ends with one of these only reads, unless it starts with another verb.
query_nouns: >-
  status state info information detail history list query search lookup report summary overview stats statistics count
  usage level price balance forecast weather analysis review monitor check battery category categories version health
  metric log trend progress inquiry diagnostic ranking current help news calculator
  状态 信息 详情 明细 历史 列表 查询 搜索 报表 概况 统计 用量 余额 电量 天气 分析 版本 进度 趋势 排名

# The controls of a desktop, a player or a room, whose changes are easy to reverse.
low_risk_subjects: >-
  volume vol sound audio speaker mute unmute microphone mic equalizer playback player playlist play media music song
  track video movie podcast radio tv television vlc mpv spotify subtitle seek brightness backlight display screen
  screenshot screensaver resolution refresh_rate theme dark_mode night_mode wallpaper bluetooth location_service
  do_not_disturb dnd light lighting lamp bulb dimmer fan curtain blind shade thermostat air_conditioner
  air_conditioning aircon ac humidifier purifier timer stopwatch countdown reminder alarm_clock set_alarm
  音量 声音 音频 音响 音箱 扬声器 喇叭 静音 麦克风 播放 音乐 歌 曲目 一首 视频 电影 电台 电视 字幕 亮度 背光 显示器 屏幕 截图 截屏 锁屏 熄屏
  分辨率 刷新率 主题 深色模式 夜间模式 壁纸 蓝牙 定位服务 勿扰 灯 照明 风扇 窗帘 遮阳帘 空调 加湿器 净化器 计时 定时器 闹钟 提醒

low_risk_verbs: >-
  set adjust change control ctl ctrl turn switch toggle on enable start open launch raise lower increase decrease up
  down max min maximize minimize mute unmute play pause resume next prev previous skip seek forward rewind back
  backward jump shuffle repeat loop random rate speed fullscreen add queue enqueue dim brighten dark light auto extend
  mirror arrange lock wake refresh take capture connect pair cool heat snooze select choose louder quieter remind
  设置 设定 设为 设 调节 调整 调 控制 切换 更换 换 打开 开启 启用 启动 开关 开 增大 增加 减小 减少 提高 降低 静音 播放 暂停 继续 恢复播放
  上一 下一 快进 快退 跳转 随机 循环 全屏 添加 连接 配对 截图 截屏 锁屏 制冷 制热 提醒

# Also low-risk verbs, unless the subject is the host computer.
stop_verbs: off disable stop close quit exit turn switch toggle 关闭 关掉 关 停止 退出 禁用 开关

# Words of an action's value that qualify it, such as `external-only` or `add-dir`.
low_risk_modifiers: >-
  to by the all mode only primary external internal mouse dir multiple file path id ui delay level value percent
  position left right high medium low color colour temperature warm night day fast 大 小 高 低 亮 暗 最 到 模式 温度

# Connecting and enabling need no approval. Disabling does, because it may disconnect this server.
network_subjects: wifi wi_fi wlan hotspot 无线 热点
network_verbs: on enable connect 打开 开启 连接

# Low-risk subjects only as the value of a category parameter.
low_risk_categories: location sharing appearance rate 定位 共享

host_subjects: power computer pc laptop system host device 电源 电脑 计算机 系统 主机 设备

# These give a low-risk term another meaning: a storage volume, a furnace's fan, a warning light.
sensitive_subjects: >-
  storage disk drive partition filesystem snapshot backup database db table bucket cluster server container docker
  kubernetes vm instance firmware account payment invoice order trade contract customer patient dose dosing infusion
  ventilator valve pump furnace boiler reactor kiln motor conveyor machine plant production exhaust cooling tank
  safety emergency warning fire security traffic runway door gate
  存储 磁盘 硬盘 分区 快照 备份 数据库 集群 服务器 容器 虚拟机 实例 固件 账户 账号 发票 订单 交易 合同 客户 患者 剂量 阀 泵 炉 反应釜
  电机 传送带 机床 产线 生产 排风 冷却 储罐 安全 应急 警示 报警 消防 安防 信号灯 门禁

# Parameters whose value selects the operation.
action_parameters: action act operation op command cmd subcommand verb 操作 动作 命令 指令
# Free-text parameters, and words of a name or description, that imply code of the caller's choice.
code_parameters: command cmd cmdline script shell sql statement 命令 脚本 语句
code_terms: sql shell bash powershell terminal
