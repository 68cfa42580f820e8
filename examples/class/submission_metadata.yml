---
submission_101:
  :submitters:
  - :name: Student 01
    :sid: '007001'
    :email: student01@example.edu
  :created_at: 2026-09-11 18:13:00.000000000 Z
  :score: 90.0
submission_102:
  :submitters:
  - :name: Student 02
    :sid: '007002'
    :email: student02@example.edu
  :created_at: 2026-09-12 18:16:00.000000000 Z
  :score: 84.66
submission_103:
  :submitters:
  - :name: Student 03
    :sid: '007003'
    :email: student03@example.edu
  :created_at: 2026-09-13 18:19:00.000000000 Z
  :score: 90.0
submission_104:
  :submitters:
  - :name: Student 04
    :sid: '007004'
    :email: student04@example.edu
  :created_at: 2026-09-10 18:22:00.000000000 Z
  :score: 84.19
submission_105:
  :submitters:
  - :name: Student 05
    :sid: '007005'
    :email: student05@example.edu
  - :name: Student 13
    :sid: '007013'
    :email: student13@example.edu
  :created_at: 2026-09-11 18:25:00.000000000 Z
  :score: 90.0
submission_106:
  :submitters:
  - :name: Student 06
    :sid: '007006'
    :email: student06@example.edu
  :created_at: 2026-09-12 18:28:00.000000000 Z
  :score: 78.42
submission_107:
  :submitters:
  - :name: Student 07
    :sid: '007007'
    :email: student07@example.edu
  :created_at: 2026-09-13 18:31:00.000000000 Z
  :score: 78.59
submission_108:
  :submitters:
  - :name: Student 08
    :sid: '007008'
    :email: student08@example.edu
  :created_at: 2026-09-10 18:34:00.000000000 Z
  :score: 0.0
submission_109:
  :submitters:
  - :name: Student 09
    :sid: '007009'
    :email: student09@example.edu
  :created_at: 2026-09-11 18:37:00.000000000 Z
  :score: 71.26
submission_110:
  :submitters:
  - :name: Student 10
    :sid: '007010'
    :email: student10@example.edu
  :created_at: 2026-09-12 18:40:00.000000000 Z
  :score: 51.0
submission_111:
  :submitters:
  - :name: Student 11
    :sid: '007011'
    :email: student11@example.edu
  :created_at: 2026-09-13 18:43:00.000000000 Z
  :score: 88.66
submission_112:
  :submitters:
  - :name: Student 12
    :sid: '007012'
    :email: student12@example.edu
  :created_at: 2026-09-10 18:46:00.000000000 Z
  :score: 0.0
submission_113:
  :submitters:
  - :name: Étudiant 15
    :sid: '007015'
    :email: student15@example.edu
  :created_at: 2026-09-11 15:02:00.000000000 Z
  :score: 87.26
submission_114:
  :submitters:
  - :name: Student 17
    :sid: '007017'
    :email: student17@example.edu
  :created_at: 2026-09-13 03:41:00.000000000 Z
  :score: 87.26
submission_115:
  :submitters:
  - :name: Étudiant 15
    :sid: '007016'
    :email: student16@example.edu
  :created_at: 2026-09-12 21:10:00.000000000 Z
  :score:
