# Strings that show what they are by their form. `taken_by`: a parameter with one of these words in its name.
quoted:
  pattern: '(?<=")[^" ,][^"]{0,199}(?=")|(?<=《)[^》]{1,200}(?=》)'
  taken_by: []
  samples: []
link:
  pattern: 'https?://[!-~]+'
  taken_by: [url, link, uri, website, file, path]
  samples: ["https://example.com/a", "http://example.org/docs/7"]
email:
  pattern: '(?<![a-z0-9._+-])[a-z0-9._+-]{1,64}@[a-z0-9.-]{1,200}[a-z]'
  taken_by: [email, mail, to, recipient, address]
  samples: [li@example.com, sam.k@example.org]
file:
  pattern: '(?<![a-z0-9_./-])(?:(?:~?/|[a-z]:\\)[\w./\\-]{1,200}?|[a-z0-9_-][a-z0-9_./-]{0,200}|(?<=[\u4e00-\u9fff]))\.[a-z][a-z0-9]{1,4}(?![a-z0-9]|\.[a-z])'
  taken_by: [file, files, filename, path, document]
  samples: [/home/a/one.mp4, ~/Downloads/b2.png, notes.txt, /data/x/07.jpg, draft_3.pdf, /tmp/take.mp3]
folder:
  pattern: '(?<![a-z0-9])~?/[a-z_.][a-z0-9_./-]*'
  taken_by: [dir, directory, folder, path]
  samples: [/home/a/stuff, ~/Videos, /mnt/share/old]
hardware:
  pattern: '(?<![a-z0-9:])[0-9a-f]{2}(?::[0-9a-f]{2}){5}'
  taken_by: [mac, address]
  samples: []
clock:
  pattern: '(?<![\d:])\d{1,2}:\d\d(?![\d:])'
  taken_by: [time, at]
  samples: ["22:00", "7:45", "18:10"]
