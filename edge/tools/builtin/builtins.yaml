# MTClaw's built-in tools. The examples are model-written.
tools:
  - name: find
    description: 按名称查找文件或文件夹 / find files or folders by name
    effect: read
    parameters:
      type: object
      properties:
        path: {type: string, x-pool: builtin_folder, description: 从哪个目录找起，默认 ~ / where to start}
        name_pattern: {type: string, x-pool: builtin_name, description: 文件名通配符，空格分隔 / name patterns}
        name_patterns: {type: array, items: {type: string}, description: used in place of name_pattern}
        entry_type: {type: string, enum: [any, file, directory]}
        max_depth: {type: integer, minimum: 0, description: 层数 / levels}
        limit: {type: integer, minimum: 1}
        case_insensitive: {type: boolean}
    patterns:
      - '(帮我)?在 ?(?P<path>[~/]\S*?) ?(目录|文件夹)?(里|下|中|里面|下面)查?找 ?(?P<name_pattern>[!-~]+)'
      - 'find (?P<name_pattern>[!-~]+) (in|under) (?P<path>[~/]\S*)'
    examples:
      - "在{path}里找{name_pattern}"
      - "帮我在{path}下面查找{name_pattern}"
      - "{path}目录里有没有叫{name_pattern}的文件"
      - "找一下{name_pattern}这个文件在哪"
      - "查找文件{name_pattern}"
      - "搜索名为{name_pattern}的文件"
      - "find {name_pattern} in {path}"
      - "find files named {name_pattern} under {path}"
      - "where is the file {name_pattern}"
      - "locate {name_pattern}"

  - name: ls
    description: 列出目录里的文件 / list what a folder holds
    effect: read
    parameters:
      type: object
      properties:
        path: {type: string, x-pool: builtin_folder, description: 目录 / the folder}
        show_hidden: {type: boolean, description: 隐藏文件 / hidden files}
        long: {type: boolean, description: 详细信息 / details}
        recursive: {type: boolean, description: 递归 / with subfolders}
      required: [path]
    patterns:
      - '(帮我)?(列出|列一下|看看|看一下|显示) ?(?P<path>[~/]\S*?) ?(目录|文件夹)?(里|下|中|里面|下面)(的文件|有什么|有哪些文件)'
      - '(?P<path>[~/]\S*?) ?(目录|文件夹)?(里|下|中|里面|下面)(有什么|有哪些)文件'
      - '(ls|list( the)? files (in|under)) (?P<path>[~/]\S*)'
    examples:
      - "列出{path}里的文件"
      - "{path}下面有哪些文件"
      - "看看{path}目录里有什么"
      - "列一下目录{path}"
      - "显示{path}文件夹的内容"
      - "ls {path}"
      - "list the files in {path}"
      - "what is in the folder {path}"
      - "show the directory {path}"
      - "list {path}"

  - name: cat
    description: 显示文本文件的内容 / show a text file
    effect: read
    parameters:
      type: object
      properties:
        path: {type: string, x-pool: builtin_file, description: 文件 / the file}
        max_lines: {type: integer, minimum: 1, description: 行数 / lines}
      required: [path]
    examples:
      - "看一下{path}的内容"
      - "{path}里写了什么"
      - "读取文件{path}"
      - "显示{path}这个文件"
      - "查看{path}的前{max_lines}行"
      - "{path}开头{max_lines}行是什么"
      - "cat {path}"
      - "show me the contents of {path}"
      - "read the file {path}"
      - "print the first {max_lines} lines of {path}"

  - name: grep
    description: 在文件里搜索文字 / search files for text, with a basic regular expression
    effect: read
    parameters:
      type: object
      properties:
        pattern: {type: string, maxLength: 1000, x-pool: builtin_word, description: 要找的文字 / the text to look for}
        path: {type: string, x-pool: builtin_file, description: 文件或目录 / the file or folder}
        recursive: {type: boolean, description: 递归 / with subfolders}
        ignore_case: {type: boolean, description: 忽略大小写 / ignoring case}
        line_numbers: {type: boolean, description: 行号 / line numbers}
        file_glob: {type: string}
        limit: {type: integer, minimum: 1}
      required: [pattern, path]
    examples:
      - "在{path}里搜索{pattern}"
      - "{path}中哪些行包含{pattern}"
      - "查一下{path}里有没有{pattern}这个词"
      - "从{path}中找出含有{pattern}的行"
      - "在文件{path}中查找文字{pattern}"
      - "grep {pattern} {path}"
      - "search {path} for {pattern}"
      - "which lines of {path} contain {pattern}"
      - "look for the word {pattern} in {path}"
      - "search for {pattern} in {path}"

  - name: sleep
    description: 等待几秒 / wait for some seconds
    effect: read
    parameters:
      type: object
      properties:
        seconds: {type: number, minimum: 0, maximum: 3600, description: 秒数 / seconds}
      required: [seconds]
    patterns: ['等待?(?P<seconds>[\d.]+)秒钟?', '(sleep|wait)( for)? (?P<seconds>[\d.]+) ?(s|secs?|seconds?)']

pools:
  builtin_folder: [/tmp, ~/Downloads, /var/log, ~/Documents/2024, /home/li/work, /etc/nginx, ~/Music, /data/export,
                   /opt/app/conf, ~/桌面, /mnt/share/图纸, /srv/www_root, /tmp/build-7/out, ~/projects/site]
  builtin_file: [/etc/hosts, ~/notes.txt, /var/log/syslog, /tmp/out.log, ~/Documents/todo.md, /etc/os-release,
                 /opt/app/conf/app.yaml, /home/li/work/main.py, /data/export/a_1.csv, ~/桌面/记录.txt, /tmp/run-3/data.json]
  builtin_name: ["*.pdf", "*.mp4", report.docx, "*.log", "IMG_*.jpg", budget.xlsx, "*.py", README.md, 合同.pdf, "*.tar.gz"]
  builtin_word: [error, TODO, timeout, localhost, WARNING, 失败, 张三, port, failed, 订单号, import, "404"]
