# Replicas report the same gauges, so a gauge is read with `max`. Counters are summed.
groups:
  - name: availability
    rules:
      - alert: NoGateway
        expr: absent(fieldnote_ready)
        for: 2m
        labels: { severity: page }
        annotations:
          summary: No gateway reports, so users get no answer and most other alerts are blind.
          action: Read the gateway's log, and run `fieldnote doctor` in any container.

      - alert: ServiceDown
        # With Postgres away no service consumes, and one alert says so.
        expr: >-
          max by (service) (fieldnote_ready) == 0
          and on () max(fieldnote_backlog) >= 0
        for: 2m
        labels: { severity: page }
        annotations:
          summary: No replica of {{ $labels.service }} consumes.
          action: Read its log. If every service is down, see to NATS. Its work waits, and is not lost.

      - alert: ReplicaDown
        expr: up{job="fieldnote"} == 0
        for: 5m
        labels: { severity: ticket }
        annotations:
          summary: "{{ $labels.instance }} does not answer for its metrics."
          action: Read its log, and start it again if it hangs.

      - alert: PostgresUnreachable
        # A failed reading is NaN, which alone differs from itself.
        expr: max(fieldnote_backlog) != max(fieldnote_backlog)
        for: 1m
        labels: { severity: page }
        annotations:
          summary: No gateway can read Postgres.
          action: Run `fieldnote doctor`, and look at Postgres's log and its disk.

  - name: work
    rules:
      - alert: HttpErrors
        expr: >-
          sum(increase(fieldnote_http_requests_total{status="5xx"}[10m])) >= 5
          and sum(rate(fieldnote_http_requests_total{status="5xx"}[10m]))
          / sum(rate(fieldnote_http_requests_total[10m])) > 0.01
        for: 5m
        labels: { severity: page }
        annotations:
          summary: Over 1% of HTTP requests end in a server error.
          action: The dashboard "HTTP and handlers" names the route, and the gateway's log the cause.

      - alert: RequestsTurnedAway
        expr: >-
          sum(rate(fieldnote_http_requests_total{status=~"429|503"}[10m]))
          / sum(rate(fieldnote_http_requests_total[10m])) > 0.05
        for: 15m
        labels: { severity: ticket }
        annotations:
          summary: Over 5% of HTTP requests get 429 or 503.
          action: Add replicas where the backlog grows. With no backlog, one client is over its limit.

      - alert: HandlerFailing
        expr: >-
          sum by (service, type) (increase(fieldnote_work_total{outcome="failed"}[10m])) >= 5
          and sum by (service, type) (rate(fieldnote_work_total{outcome="failed"}[10m]))
          / sum by (service, type) (rate(fieldnote_work_total[10m])) > 0.05
        for: 5m
        labels: { severity: ticket }
        annotations:
          summary: Over 5% of {{ $labels.service }}'s tries at {{ $labels.type }} fail.
          action: Look for "work failed" in its log. `fieldnote trace` takes the correlation id there.

      - alert: GuardSlow
        expr: >-
          histogram_quantile(0.95, sum by (le) (
          rate(fieldnote_http_seconds_bucket{route="POST /v1/guard/checks"}[10m]))) > 2.5
        for: 10m
        labels: { severity: ticket }
        annotations:
          summary: One spray check in twenty takes over 2.5 s.
          action: See whether Postgres is busy, or the weather service slow. Else add guard replicas.

      - alert: BacklogOld
        expr: max by (service) (fieldnote_backlog_age_seconds) > 300
        for: 5m
        labels: { severity: page }
        annotations:
          summary: Work has waited over five minutes for {{ $labels.service }}.
          action: If it is busy, add replicas. If not, its log names what it waits for.

      - alert: DeadLetters
        expr: max by (service) (fieldnote_dead_letters_waiting) > 0
        for: 1m
        labels: { severity: ticket }
        annotations:
          summary: "{{ $labels.service }} has parked messages: {{ $value }}."
          action: Run `fieldnote dead-letters list`, mend the cause, and retry or discard them.

  - name: product
    rules:
      - alert: QuestionsFailing
        expr: >-
          sum(increase(fieldnote_inquiries_total{status="failed"}[30m])) >= 5
          and sum(rate(fieldnote_inquiries_total{status="failed"}[30m]))
          / sum(rate(fieldnote_inquiries_total[30m])) > 0.1
        for: 5m
        labels: { severity: page }
        annotations:
          summary: Over 10% of questions and analyses fail or are cancelled.
          action: "`fieldnote trace` lists the latest, and shows where one stopped."

      - alert: ManyClarifications
        expr: >-
          sum(increase(fieldnote_inquiries_total{kind="turn"}[6h])) >= 50
          and sum(rate(fieldnote_inquiries_total{kind="turn", status="needs_clarification"}[6h]))
          / sum(rate(fieldnote_inquiries_total{kind="turn"}[6h])) > 0.4
        for: 30m
        labels: { severity: ticket }
        annotations:
          summary: Over 40% of turns get a question back.
          action: See that Hindsight is up, and that users' places, plots and products have been added.

      - alert: HindsightDown
        expr: max(fieldnote_hindsight_up) == 0
        for: 15m
        labels: { severity: ticket }
        annotations:
          summary: Hindsight does not answer, so earlier conversations are not recalled.
          action: Read its log. Notes wait in Postgres, and it catches up by itself.

      - alert: MemoryLagging
        expr: >-
          max by (bank) (fieldnote_memory_lag_seconds) > 900
          unless on () max(fieldnote_hindsight_up) == 0
        for: 15m
        labels: { severity: ticket }
        annotations:
          summary: Hindsight is over 15 minutes behind on {{ $labels.bank }} notes.
          action: Wait while the pending notes fall. If they do not, check FIELDNOTE_HINDSIGHT_KEY.

      - alert: FollowUpsNotRaised
        expr: max(fieldnote_due_timers) > 0
        for: 2h
        labels: { severity: page }
        annotations:
          summary: Follow-ups have been due for two hours, and farmers have not been asked.
          action: Read the scheduler's log. If the due timers are falling, add scheduler replicas.
