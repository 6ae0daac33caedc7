# promtool test rules alerts.test.yml
rule_files: [alerts.yml]
evaluation_interval: 1m

tests:
  - name: The last gateway goes
    interval: 1m
    input_series:
      - series: fieldnote_ready{service="router", instance="a"}
        values: 1x4 stale
      - series: fieldnote_ready{service="router", instance="b"}
        values: 1x9 stale
    alert_rule_test:
      - { alertname: NoGateway, eval_time: 9m, exp_alerts: [] }
      - { alertname: NoGateway, eval_time: 11m, exp_alerts: [] }
      - alertname: NoGateway
        eval_time: 13m
        exp_alerts:
          - exp_labels: { severity: page }
            exp_annotations:
              summary: No gateway reports, so users get no answer and most other alerts are blind.
              action: Read the gateway's log, and run `fieldnote doctor` in any container.

  - name: A service is down only if no gateway hears from it
    interval: 1m
    input_series:
      - series: fieldnote_ready{service="router", instance="a"}
        values: 1 0x9
      - series: fieldnote_ready{service="router", instance="b"}
        values: 1 0x9
      - series: fieldnote_ready{service="guard", instance="a"}
        values: 0x9
      - series: fieldnote_ready{service="guard", instance="b"}
        values: 1x9
      - series: fieldnote_backlog{service="router"}
        values: 0x9
    alert_rule_test:
      - { alertname: ServiceDown, eval_time: 2m, exp_alerts: [] }
      - alertname: ServiceDown
        eval_time: 4m
        exp_alerts:
          - exp_labels: { severity: page, service: router }
            exp_annotations:
              summary: No replica of router consumes.
              action: Read its log. If every service is down, see to NATS. Its work waits, and is not lost.

  - name: Postgres goes for one gateway and then for both, and is not told as eleven services
    interval: 1m
    input_series:
      - series: fieldnote_backlog{service="router", instance="a"}
        values: 3 NaN NaN NaN NaN NaN NaN NaN NaN NaN
      - series: fieldnote_backlog{service="router", instance="b"}
        values: 3x4 NaN NaN NaN NaN NaN
      - series: fieldnote_ready{service="router"}
        values: 1x4 0x4
    alert_rule_test:
      - { alertname: PostgresUnreachable, eval_time: 4m, exp_alerts: [] }
      - alertname: PostgresUnreachable
        eval_time: 7m
        exp_alerts:
          - exp_labels: { severity: page }
            exp_annotations:
              summary: No gateway can read Postgres.
              action: Run `fieldnote doctor`, and look at Postgres's log and its disk.
      - { alertname: ServiceDown, eval_time: 9m, exp_alerts: [] }

  - name: One replica hangs
    interval: 1m
    input_series:
      - series: up{job="fieldnote", instance="a"}
        values: 1 0x9
      - series: up{job="fieldnote", instance="b"}
        values: 1x9
      - series: up{job="other", instance="c"}
        values: 0x9
    alert_rule_test:
      - { alertname: ReplicaDown, eval_time: 4m, exp_alerts: [] }
      - alertname: ReplicaDown
        eval_time: 7m
        exp_alerts:
          - exp_labels: { severity: ticket, job: fieldnote, instance: a }
            exp_annotations:
              summary: a does not answer for its metrics.
              action: Read its log, and start it again if it hangs.

  - name: Server errors pass 1%
    interval: 1m
    input_series:
      - series: fieldnote_http_requests_total{status="2xx"}
        values: 0+1000x60
      - series: fieldnote_http_requests_total{status="5xx"}
        values: 0+2x29 100+50x30
    alert_rule_test:
      - { alertname: HttpErrors, eval_time: 29m, exp_alerts: [] }
      - alertname: HttpErrors
        eval_time: 45m
        exp_alerts:
          - exp_labels: { severity: page }
            exp_annotations:
              summary: Over 1% of HTTP requests end in a server error.
              action: The dashboard "HTTP and handlers" names the route, and the gateway's log the cause.

  - name: A few failures on a quiet night are no alarm
    interval: 1m
    input_series:
      - series: fieldnote_http_requests_total{status="5xx"}
        values: 0x9 2x30
      - series: fieldnote_inquiries_total{kind="turn", status="failed"}
        values: 0x9 2x30
      - series: fieldnote_inquiries_total{kind="turn", status="needs_clarification"}
        values: 0x9 9x30
      - series: fieldnote_work_total{service="router", type="turn.understood", outcome="failed"}
        values: 0x9 2x30
    alert_rule_test:
      - { alertname: HttpErrors, eval_time: 17m, exp_alerts: [] }
      - { alertname: QuestionsFailing, eval_time: 20m, exp_alerts: [] }
      - { alertname: HandlerFailing, eval_time: 17m, exp_alerts: [] }
      - { alertname: ManyClarifications, eval_time: 41m, exp_alerts: [] }

  - name: 429 and 503 count together, and are no server errors
    interval: 1m
    input_series:
      - series: fieldnote_http_requests_total{status="2xx"}
        values: 0+100x60
      - series: fieldnote_http_requests_total{status="429"}
        values: 0+4x60
      - series: fieldnote_http_requests_total{status="503"}
        values: 0x29 4+4x30
    alert_rule_test:
      - { alertname: RequestsTurnedAway, eval_time: 29m, exp_alerts: [] }
      - alertname: RequestsTurnedAway
        eval_time: 59m
        exp_alerts:
          - exp_labels: { severity: ticket }
            exp_annotations:
              summary: Over 5% of HTTP requests get 429 or 503.
              action: Add replicas where the backlog grows. With no backlog, one client is over its limit.
      - { alertname: HttpErrors, eval_time: 59m, exp_alerts: [] }

  - name: Failures are added over replicas and restarts, and refusals are none
    interval: 1m
    input_series:
      - series: fieldnote_work_total{service="router", type="turn.understood", outcome="failed", instance="a"}
        values: 0+1x9 1+1x10
      - series: fieldnote_work_total{service="router", type="turn.understood", outcome="failed", instance="b"}
        values: 0+1x20
      - series: fieldnote_work_total{service="router", type="turn.understood", outcome="done"}
        values: 0+30x20
      - series: fieldnote_work_total{service="plots", type="plot.add", outcome="refused"}
        values: 0+30x20
    alert_rule_test:
      - { alertname: HandlerFailing, eval_time: 5m, exp_alerts: [] }
      - alertname: HandlerFailing
        eval_time: 18m
        exp_alerts:
          - exp_labels: { severity: ticket, service: router, type: turn.understood }
            exp_annotations:
              summary: Over 5% of router's tries at turn.understood fail.
              action: Look for "work failed" in its log. `fieldnote trace` takes the correlation id there.

  - name: Spray checks grow slow
    interval: 1m
    input_series:
      - series: fieldnote_http_seconds_bucket{route="POST /v1/guard/checks", le="2.5"}
        values: 0+100x29 2980+80x30
      - series: fieldnote_http_seconds_bucket{route="POST /v1/guard/checks", le="10.0"}
        values: 0+100x60
      - series: fieldnote_http_seconds_bucket{route="POST /v1/guard/checks", le="+Inf"}
        values: 0+100x60
    alert_rule_test:
      - { alertname: GuardSlow, eval_time: 29m, exp_alerts: [] }
      - alertname: GuardSlow
        eval_time: 50m
        exp_alerts:
          - exp_labels: { severity: ticket }
            exp_annotations:
              summary: One spray check in twenty takes over 2.5 s.
              action: See whether Postgres is busy, or the weather service slow. Else add guard replicas.

  - name: The ages that two gateways report are not added
    interval: 1m
    input_series:
      - series: fieldnote_backlog_age_seconds{service="imagery", instance="a"}
        values: 200x9 400x9
      - series: fieldnote_backlog_age_seconds{service="imagery", instance="b"}
        values: 200x9 400x9
    alert_rule_test:
      - { alertname: BacklogOld, eval_time: 9m, exp_alerts: [] }
      - alertname: BacklogOld
        eval_time: 16m
        exp_alerts:
          - exp_labels: { severity: page, service: imagery }
            exp_annotations:
              summary: Work has waited over five minutes for imagery.
              action: If it is busy, add replicas. If not, its log names what it waits for.

  - name: Dead letters are counted once, until they are settled
    interval: 1m
    input_series:
      - series: fieldnote_dead_letters_waiting{service="scheduler", instance="a"}
        values: 0 3x4 0x4
      - series: fieldnote_dead_letters_waiting{service="scheduler", instance="b"}
        values: 0 3x4 0x4
    alert_rule_test:
      - alertname: DeadLetters
        eval_time: 3m
        exp_alerts:
          - exp_labels: { severity: ticket, service: scheduler }
            exp_annotations:
              summary: 'scheduler has parked messages: 3.'
              action: Run `fieldnote dead-letters list`, mend the cause, and retry or discard them.
      - { alertname: DeadLetters, eval_time: 8m, exp_alerts: [] }

  - name: Questions begin to fail
    interval: 1m
    input_series:
      - series: fieldnote_inquiries_total{kind="turn", status="answered"}
        values: 0+20x80
      - series: fieldnote_inquiries_total{kind="turn", status="failed"}
        values: 0+1x39 50+10x40
    alert_rule_test:
      - { alertname: QuestionsFailing, eval_time: 39m, exp_alerts: [] }
      - alertname: QuestionsFailing
        eval_time: 70m
        exp_alerts:
          - exp_labels: { severity: page }
            exp_annotations:
              summary: Over 10% of questions and analyses fail or are cancelled.
              action: '`fieldnote trace` lists the latest, and shows where one stopped.'

  - name: More and more turns are asked back
    interval: 1m
    input_series:
      - series: fieldnote_inquiries_total{kind="turn", status="answered"}
        values: 0+2x200
      - series: fieldnote_inquiries_total{kind="turn", status="needs_clarification"}
        values: 0+1x99 104+5x100
    alert_rule_test:
      - { alertname: ManyClarifications, eval_time: 99m, exp_alerts: [] }
      - alertname: ManyClarifications
        eval_time: 190m
        exp_alerts:
          - exp_labels: { severity: ticket }
            exp_annotations:
              summary: Over 40% of turns get a question back.
              action: See that Hindsight is up, and that users' places, plots and products have been added.

  - name: Memory lags, which is told only while Hindsight is up
    interval: 1m
    input_series:
      - series: fieldnote_hindsight_up
        values: 0x29 1x30
      - series: fieldnote_memory_lag_seconds{bank="user"}
        values: 1000+60x60
      - series: fieldnote_memory_lag_seconds{bank="village"}
        values: 10x60
    alert_rule_test:
      - { alertname: HindsightDown, eval_time: 10m, exp_alerts: [] }
      - alertname: HindsightDown
        eval_time: 20m
        exp_alerts:
          - exp_labels: { severity: ticket }
            exp_annotations:
              summary: Hindsight does not answer, so earlier conversations are not recalled.
              action: Read its log. Notes wait in Postgres, and it catches up by itself.
      - { alertname: MemoryLagging, eval_time: 20m, exp_alerts: [] }
      - alertname: MemoryLagging
        eval_time: 50m
        exp_alerts:
          - exp_labels: { severity: ticket, bank: user }
            exp_annotations:
              summary: Hindsight is over 15 minutes behind on user notes.
              action: Wait while the pending notes fall. If they do not, check FIELDNOTE_HINDSIGHT_KEY.
      - { alertname: HindsightDown, eval_time: 50m, exp_alerts: [] }

  - name: A morning's timers are worked off, and later ones are not
    interval: 1m
    input_series:
      - series: fieldnote_due_timers
        values: 6000-100x60 0x59 40x130
    alert_rule_test:
      - { alertname: FollowUpsNotRaised, eval_time: 59m, exp_alerts: [] }
      - { alertname: FollowUpsNotRaised, eval_time: 125m, exp_alerts: [] }
      - alertname: FollowUpsNotRaised
        eval_time: 245m
        exp_alerts:
          - exp_labels: { severity: page }
            exp_annotations:
              summary: Follow-ups have been due for two hours, and farmers have not been asked.
              action: Read the scheduler's log. If the due timers are falling, add scheduler replicas.
