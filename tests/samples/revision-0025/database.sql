--
-- PostgreSQL database dump
--

\restrict SZuhXpSph5jGAJhSCPkVAvUJNn6DJhzrPLyeBpFC5fB9qDLPwA2qKnakpPIB7ZV

-- Dumped from database version 18.6
-- Dumped by pg_dump version 18.6

SET statement_timeout = 0;
SET lock_timeout = 0;
SET idle_in_transaction_session_timeout = 0;
SET transaction_timeout = 0;
SET client_encoding = 'UTF8';
SET standard_conforming_strings = on;
SELECT pg_catalog.set_config('search_path', '', false);
SET check_function_bodies = false;
SET xmloption = content;
SET client_min_messages = warning;
SET row_security = off;

--
-- Name: analyst; Type: SCHEMA; Schema: -; Owner: -
--

CREATE SCHEMA analyst;


--
-- Name: gateway; Type: SCHEMA; Schema: -; Owner: -
--

CREATE SCHEMA gateway;


--
-- Name: guard; Type: SCHEMA; Schema: -; Owner: -
--

CREATE SCHEMA guard;


--
-- Name: imagery; Type: SCHEMA; Schema: -; Owner: -
--

CREATE SCHEMA imagery;


--
-- Name: inference; Type: SCHEMA; Schema: -; Owner: -
--

CREATE SCHEMA inference;


--
-- Name: log; Type: SCHEMA; Schema: -; Owner: -
--

CREATE SCHEMA log;


--
-- Name: memory; Type: SCHEMA; Schema: -; Owner: -
--

CREATE SCHEMA memory;


--
-- Name: plots; Type: SCHEMA; Schema: -; Owner: -
--

CREATE SCHEMA plots;


--
-- Name: router; Type: SCHEMA; Schema: -; Owner: -
--

CREATE SCHEMA router;


--
-- Name: scheduler; Type: SCHEMA; Schema: -; Owner: -
--

CREATE SCHEMA scheduler;


--
-- Name: understanding; Type: SCHEMA; Schema: -; Owner: -
--

CREATE SCHEMA understanding;


SET default_tablespace = '';

SET default_table_access_method = heap;

--
-- Name: calls; Type: TABLE; Schema: analyst; Owner: -
--

CREATE TABLE analyst.calls (
    id uuid NOT NULL,
    run_id uuid NOT NULL,
    subject text NOT NULL,
    measure text NOT NULL,
    place text,
    period text,
    direction text NOT NULL,
    held_on date NOT NULL,
    as_of date NOT NULL,
    learned_at timestamp with time zone NOT NULL,
    call jsonb NOT NULL
);


--
-- Name: decisions; Type: TABLE; Schema: analyst; Owner: -
--

CREATE TABLE analyst.decisions (
    id uuid NOT NULL,
    belief_id uuid NOT NULL,
    noted_at timestamp with time zone NOT NULL,
    decision jsonb NOT NULL
);


--
-- Name: feeds; Type: TABLE; Schema: analyst; Owner: -
--

CREATE TABLE analyst.feeds (
    id uuid NOT NULL,
    added_at timestamp with time zone NOT NULL,
    url text NOT NULL,
    title text NOT NULL
);


--
-- Name: price_boards; Type: TABLE; Schema: analyst; Owner: -
--

CREATE TABLE analyst.price_boards (
    id uuid NOT NULL,
    evidence jsonb NOT NULL
);


--
-- Name: price_series; Type: TABLE; Schema: analyst; Owner: -
--

CREATE TABLE analyst.price_series (
    id uuid NOT NULL,
    subject text NOT NULL,
    added_at timestamp with time zone NOT NULL,
    series jsonb NOT NULL
);


--
-- Name: prices; Type: TABLE; Schema: analyst; Owner: -
--

CREATE TABLE analyst.prices (
    series_id uuid NOT NULL,
    day date NOT NULL,
    price double precision NOT NULL
);


--
-- Name: removed_sources; Type: TABLE; Schema: analyst; Owner: -
--

CREATE TABLE analyst.removed_sources (
    id uuid NOT NULL,
    url text
);


--
-- Name: votes; Type: TABLE; Schema: analyst; Owner: -
--

CREATE TABLE analyst.votes (
    call_id uuid NOT NULL,
    source_id uuid NOT NULL,
    signal_id uuid NOT NULL,
    weight double precision NOT NULL
);


--
-- Name: published_calls; Type: VIEW; Schema: analyst; Owner: -
--

CREATE VIEW analyst.published_calls AS
 SELECT id,
    run_id,
    subject,
    held_on,
    as_of,
    learned_at,
    call,
    measure,
    place,
    period,
    direction
   FROM analyst.calls
  WHERE (NOT (id IN ( SELECT votes.call_id
           FROM (analyst.votes
             LEFT JOIN analyst.removed_sources removed ON ((removed.id = votes.source_id)))
          WHERE (votes.call_id IN ( SELECT votes_1.call_id
                   FROM analyst.votes votes_1
                  WHERE ((votes_1.weight > (0)::double precision) AND (votes_1.source_id = ANY (ARRAY( SELECT removed_sources.id
                           FROM analyst.removed_sources))))))
          GROUP BY votes.call_id
         HAVING (COALESCE(sum(votes.weight) FILTER (WHERE (removed.id IS NULL)), (0)::double precision) <= (0)::double precision))));


--
-- Name: published_decisions; Type: VIEW; Schema: analyst; Owner: -
--

CREATE VIEW analyst.published_decisions AS
 SELECT id,
    belief_id,
    noted_at,
    decision
   FROM analyst.decisions;


--
-- Name: published_feeds; Type: VIEW; Schema: analyst; Owner: -
--

CREATE VIEW analyst.published_feeds AS
 SELECT id,
    added_at,
    url,
    title
   FROM analyst.feeds;


--
-- Name: published_price_boards; Type: VIEW; Schema: analyst; Owner: -
--

CREATE VIEW analyst.published_price_boards AS
 SELECT id,
    evidence
   FROM analyst.price_boards;


--
-- Name: published_price_series; Type: VIEW; Schema: analyst; Owner: -
--

CREATE VIEW analyst.published_price_series AS
 SELECT price_series.id,
    price_series.subject,
    price_series.added_at,
    price_series.series,
    span.days,
    span.first,
    span.last
   FROM analyst.price_series,
    LATERAL ( SELECT count(*) AS days,
            min(prices.day) AS first,
            max(prices.day) AS last
           FROM analyst.prices
          WHERE (prices.series_id = price_series.id)) span;


--
-- Name: published_prices; Type: VIEW; Schema: analyst; Owner: -
--

CREATE VIEW analyst.published_prices AS
 SELECT series_id,
    day,
    price
   FROM analyst.prices;


--
-- Name: runs; Type: TABLE; Schema: analyst; Owner: -
--

CREATE TABLE analyst.runs (
    id uuid NOT NULL,
    started_at timestamp with time zone NOT NULL,
    brief jsonb NOT NULL,
    gathering jsonb NOT NULL,
    extraction jsonb,
    insight jsonb,
    critique jsonb,
    conclusion jsonb
);


--
-- Name: published_runs; Type: VIEW; Schema: analyst; Owner: -
--

CREATE VIEW analyst.published_runs AS
 SELECT id,
    started_at,
    brief,
    conclusion
   FROM analyst.runs;


--
-- Name: signals; Type: TABLE; Schema: analyst; Owner: -
--

CREATE TABLE analyst.signals (
    id uuid NOT NULL,
    source_id uuid NOT NULL,
    "position" integer NOT NULL,
    published_on date NOT NULL,
    head text NOT NULL,
    measure text NOT NULL,
    tags text[] NOT NULL,
    signal jsonb NOT NULL
);


--
-- Name: published_signals; Type: VIEW; Schema: analyst; Owner: -
--

CREATE VIEW analyst.published_signals AS
 SELECT id,
    source_id,
    "position",
    signal
   FROM analyst.signals;


--
-- Name: sources; Type: TABLE; Schema: analyst; Owner: -
--

CREATE TABLE analyst.sources (
    id uuid NOT NULL,
    added_at timestamp with time zone NOT NULL,
    published_on date NOT NULL,
    url text,
    reader text,
    card jsonb NOT NULL,
    text text NOT NULL
);


--
-- Name: published_sources; Type: VIEW; Schema: analyst; Owner: -
--

CREATE VIEW analyst.published_sources AS
 SELECT id,
    added_at,
    published_on,
    card,
    text
   FROM analyst.sources;


--
-- Name: track_records; Type: TABLE; Schema: analyst; Owner: -
--

CREATE TABLE analyst.track_records (
    id uuid NOT NULL,
    record jsonb NOT NULL
);


--
-- Name: citations; Type: TABLE; Schema: gateway; Owner: -
--

CREATE TABLE gateway.citations (
    evidence_id uuid NOT NULL,
    user_id uuid NOT NULL,
    inquiry_id uuid NOT NULL
);


--
-- Name: conversations; Type: TABLE; Schema: gateway; Owner: -
--

CREATE TABLE gateway.conversations (
    id uuid NOT NULL,
    user_id uuid NOT NULL,
    created_at timestamp with time zone NOT NULL
);


--
-- Name: inquiries; Type: TABLE; Schema: gateway; Owner: -
--

CREATE TABLE gateway.inquiries (
    id uuid NOT NULL,
    user_id uuid NOT NULL,
    conversation_id uuid,
    asked_at timestamp with time zone NOT NULL,
    utterance jsonb,
    started_at timestamp with time zone,
    answer jsonb,
    research jsonb
);


--
-- Name: invitations; Type: TABLE; Schema: gateway; Owner: -
--

CREATE TABLE gateway.invitations (
    user_id uuid NOT NULL,
    hash text NOT NULL,
    expires_at timestamp with time zone NOT NULL,
    session_id uuid,
    key_id uuid,
    sessions_end_by timestamp with time zone
);


--
-- Name: keys; Type: TABLE; Schema: gateway; Owner: -
--

CREATE TABLE gateway.keys (
    hash text NOT NULL,
    user_id uuid NOT NULL,
    id uuid NOT NULL,
    name text NOT NULL,
    issued_at timestamp with time zone NOT NULL
);


--
-- Name: published_answers; Type: VIEW; Schema: gateway; Owner: -
--

CREATE VIEW gateway.published_answers AS
 SELECT id AS inquiry_id,
    conversation_id,
    asked_at,
    answer,
    user_id
   FROM gateway.inquiries
  WHERE (answer IS NOT NULL);


--
-- Name: sessions; Type: TABLE; Schema: gateway; Owner: -
--

CREATE TABLE gateway.sessions (
    id uuid NOT NULL,
    user_id uuid NOT NULL,
    hash text NOT NULL,
    device text NOT NULL,
    opened_at timestamp with time zone NOT NULL,
    expires_at timestamp with time zone NOT NULL,
    key_id uuid
);


--
-- Name: published_credentials; Type: VIEW; Schema: gateway; Owner: -
--

CREATE VIEW gateway.published_credentials AS
 SELECT keys.id
   FROM gateway.keys
UNION ALL
 SELECT sessions.id
   FROM gateway.sessions
  WHERE (sessions.expires_at > now());


--
-- Name: told_news; Type: TABLE; Schema: gateway; Owner: -
--

CREATE TABLE gateway.told_news (
    notice_id uuid NOT NULL
);


--
-- Name: users; Type: TABLE; Schema: gateway; Owner: -
--

CREATE TABLE gateway.users (
    id uuid NOT NULL,
    name text NOT NULL,
    role text NOT NULL,
    created_at timestamp with time zone NOT NULL
);


--
-- Name: voice_notes; Type: TABLE; Schema: gateway; Owner: -
--

CREATE TABLE gateway.voice_notes (
    id uuid NOT NULL,
    speaker_id uuid NOT NULL,
    plot_id uuid,
    recorded_at timestamp with time zone NOT NULL,
    handled_at timestamp with time zone,
    audio text NOT NULL,
    seconds double precision NOT NULL,
    note jsonb NOT NULL
);


--
-- Name: alerts; Type: TABLE; Schema: guard; Owner: -
--

CREATE TABLE guard.alerts (
    village_id uuid NOT NULL,
    "group" text NOT NULL,
    pest text NOT NULL,
    last_day date NOT NULL
);


--
-- Name: judgements; Type: TABLE; Schema: guard; Owner: -
--

CREATE TABLE guard.judgements (
    id uuid NOT NULL,
    plot_id uuid NOT NULL,
    judged_at timestamp with time zone NOT NULL,
    day date NOT NULL,
    pests text[] NOT NULL,
    verdict text,
    price numeric,
    judgement jsonb NOT NULL
);


--
-- Name: published_judgements; Type: VIEW; Schema: guard; Owner: -
--

CREATE VIEW guard.published_judgements AS
 SELECT id,
    plot_id,
    judged_at,
    day,
    pests,
    verdict,
    price,
    judgement
   FROM guard.judgements;


--
-- Name: village_views; Type: TABLE; Schema: guard; Owner: -
--

CREATE TABLE guard.village_views (
    id uuid NOT NULL,
    evidence jsonb NOT NULL
);


--
-- Name: published_village_views; Type: VIEW; Schema: guard; Owner: -
--

CREATE VIEW guard.published_village_views AS
 SELECT id,
    evidence
   FROM guard.village_views;


--
-- Name: evidence; Type: TABLE; Schema: imagery; Owner: -
--

CREATE TABLE imagery.evidence (
    id uuid NOT NULL,
    evidence jsonb NOT NULL
);


--
-- Name: geocoder_turns; Type: TABLE; Schema: imagery; Owner: -
--

CREATE TABLE imagery.geocoder_turns (
    url text NOT NULL,
    next_at timestamp with time zone NOT NULL
);


--
-- Name: published_evidence; Type: VIEW; Schema: imagery; Owner: -
--

CREATE VIEW imagery.published_evidence AS
 SELECT id,
    evidence
   FROM imagery.evidence;


--
-- Name: regions; Type: TABLE; Schema: imagery; Owner: -
--

CREATE TABLE imagery.regions (
    id uuid NOT NULL,
    name text NOT NULL,
    added_at timestamp with time zone NOT NULL,
    removed boolean NOT NULL,
    region jsonb NOT NULL,
    listed boolean DEFAULT true NOT NULL,
    parent_id uuid
);


--
-- Name: published_regions; Type: VIEW; Schema: imagery; Owner: -
--

CREATE VIEW imagery.published_regions AS
 SELECT id,
    name,
    added_at,
    region,
    listed,
    parent_id
   FROM imagery.regions
  WHERE (NOT removed);


--
-- Name: scenes; Type: TABLE; Schema: imagery; Owner: -
--

CREATE TABLE imagery.scenes (
    id uuid NOT NULL,
    acquired date NOT NULL,
    added_at timestamp with time zone NOT NULL,
    removed boolean NOT NULL,
    scene jsonb NOT NULL
);


--
-- Name: published_scenes; Type: VIEW; Schema: imagery; Owner: -
--

CREATE VIEW imagery.published_scenes AS
 SELECT id,
    acquired,
    added_at,
    scene
   FROM imagery.scenes
  WHERE (NOT removed);


--
-- Name: searches; Type: TABLE; Schema: imagery; Owner: -
--

CREATE TABLE imagery.searches (
    id uuid NOT NULL,
    made_at timestamp with time zone NOT NULL,
    found jsonb NOT NULL
);


--
-- Name: jobs; Type: TABLE; Schema: inference; Owner: -
--

CREATE TABLE inference.jobs (
    id uuid NOT NULL,
    inquiry_id uuid NOT NULL,
    job jsonb NOT NULL,
    finished integer NOT NULL,
    objects integer NOT NULL
);


--
-- Name: models; Type: TABLE; Schema: inference; Owner: -
--

CREATE TABLE inference.models (
    digest text NOT NULL,
    id uuid NOT NULL,
    added_at timestamp with time zone NOT NULL,
    removed boolean NOT NULL,
    card jsonb NOT NULL,
    files jsonb NOT NULL
);


--
-- Name: published_models; Type: VIEW; Schema: inference; Owner: -
--

CREATE VIEW inference.published_models AS
 SELECT id,
    added_at,
    card
   FROM inference.models
  WHERE (NOT removed);


--
-- Name: dead_letters; Type: TABLE; Schema: log; Owner: -
--

CREATE TABLE log.dead_letters (
    id uuid DEFAULT gen_random_uuid() NOT NULL,
    parked_at timestamp with time zone DEFAULT now() NOT NULL,
    service text NOT NULL,
    event_id uuid,
    unreadable text,
    error text NOT NULL
);


--
-- Name: deliveries; Type: TABLE; Schema: log; Owner: -
--

CREATE TABLE log.deliveries (
    event_id uuid NOT NULL,
    service text NOT NULL,
    due_at timestamp with time zone NOT NULL,
    leased_until timestamp with time zone,
    failures integer DEFAULT 0 NOT NULL,
    owed_since timestamp with time zone DEFAULT now() NOT NULL
);


--
-- Name: events; Type: TABLE; Schema: log; Owner: -
--

CREATE TABLE log.events (
    "position" bigint NOT NULL,
    id uuid NOT NULL,
    type text NOT NULL,
    "time" timestamp with time zone NOT NULL,
    actor uuid,
    key uuid NOT NULL,
    correlation_id uuid NOT NULL,
    causation_id uuid,
    data jsonb NOT NULL
);


--
-- Name: events_position_seq; Type: SEQUENCE; Schema: log; Owner: -
--

ALTER TABLE log.events ALTER COLUMN "position" ADD GENERATED BY DEFAULT AS IDENTITY (
    SEQUENCE NAME log.events_position_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1
);


--
-- Name: replies; Type: TABLE; Schema: log; Owner: -
--

CREATE TABLE log.replies (
    command_id uuid NOT NULL,
    fingerprint text NOT NULL,
    event_id uuid NOT NULL
);


--
-- Name: forgettings; Type: TABLE; Schema: memory; Owner: -
--

CREATE TABLE memory.forgettings (
    user_id uuid NOT NULL,
    forgotten_at timestamp with time zone NOT NULL
);


--
-- Name: forgotten; Type: TABLE; Schema: memory; Owner: -
--

CREATE TABLE memory.forgotten (
    note_id uuid NOT NULL,
    user_id uuid NOT NULL,
    forgotten_at timestamp with time zone NOT NULL
);


--
-- Name: notes; Type: TABLE; Schema: memory; Owner: -
--

CREATE TABLE memory.notes (
    id uuid NOT NULL,
    user_id uuid NOT NULL,
    noted_at timestamp with time zone NOT NULL,
    note jsonb NOT NULL
);


--
-- Name: purged; Type: TABLE; Schema: memory; Owner: -
--

CREATE TABLE memory.purged (
    note_id uuid NOT NULL,
    purged_at timestamp with time zone NOT NULL
);


--
-- Name: retained; Type: TABLE; Schema: memory; Owner: -
--

CREATE TABLE memory.retained (
    note_id uuid NOT NULL,
    noted_at timestamp with time zone NOT NULL,
    owner_id uuid NOT NULL
);


--
-- Name: advice_answers; Type: TABLE; Schema: plots; Owner: -
--

CREATE TABLE plots.advice_answers (
    judgement_id uuid NOT NULL,
    plot_id uuid NOT NULL,
    did text NOT NULL
);


--
-- Name: changes; Type: TABLE; Schema: plots; Owner: -
--

CREATE TABLE plots.changes (
    id uuid NOT NULL,
    plot_id uuid NOT NULL,
    at timestamp with time zone NOT NULL,
    change jsonb NOT NULL
);


--
-- Name: farmers; Type: TABLE; Schema: plots; Owner: -
--

CREATE TABLE plots.farmers (
    id uuid NOT NULL,
    village_id uuid NOT NULL,
    added_at timestamp with time zone NOT NULL,
    farmer jsonb NOT NULL
);


--
-- Name: notes; Type: TABLE; Schema: plots; Owner: -
--

CREATE TABLE plots.notes (
    id uuid NOT NULL,
    plot_id uuid NOT NULL,
    kind text NOT NULL,
    noted_at timestamp with time zone NOT NULL,
    note jsonb NOT NULL
);


--
-- Name: plots; Type: TABLE; Schema: plots; Owner: -
--

CREATE TABLE plots.plots (
    id uuid NOT NULL,
    village_id uuid NOT NULL,
    owner_id uuid NOT NULL,
    added_at timestamp with time zone NOT NULL,
    plot jsonb NOT NULL
);


--
-- Name: postings; Type: TABLE; Schema: plots; Owner: -
--

CREATE TABLE plots.postings (
    user_id uuid NOT NULL,
    village_ids uuid[] NOT NULL
);


--
-- Name: published_advice_answers; Type: VIEW; Schema: plots; Owner: -
--

CREATE VIEW plots.published_advice_answers AS
 SELECT judgement_id,
    plot_id,
    did
   FROM plots.advice_answers;


--
-- Name: published_changes; Type: VIEW; Schema: plots; Owner: -
--

CREATE VIEW plots.published_changes AS
 SELECT id,
    plot_id,
    at,
    change
   FROM plots.changes;


--
-- Name: published_farmers; Type: VIEW; Schema: plots; Owner: -
--

CREATE VIEW plots.published_farmers AS
 SELECT id,
    village_id,
    added_at,
    farmer
   FROM plots.farmers;


--
-- Name: published_notes; Type: VIEW; Schema: plots; Owner: -
--

CREATE VIEW plots.published_notes AS
 SELECT id,
    plot_id,
    kind,
    noted_at,
    note
   FROM plots.notes;


--
-- Name: published_plots; Type: VIEW; Schema: plots; Owner: -
--

CREATE VIEW plots.published_plots AS
 SELECT id,
    village_id,
    owner_id,
    added_at,
    plot
   FROM plots.plots;


--
-- Name: published_postings; Type: VIEW; Schema: plots; Owner: -
--

CREATE VIEW plots.published_postings AS
 SELECT user_id,
    village_ids
   FROM plots.postings;


--
-- Name: purchases; Type: TABLE; Schema: plots; Owner: -
--

CREATE TABLE plots.purchases (
    id uuid NOT NULL,
    plot_id uuid NOT NULL,
    recorded_at timestamp with time zone NOT NULL,
    purchase jsonb NOT NULL
);


--
-- Name: published_purchases; Type: VIEW; Schema: plots; Owner: -
--

CREATE VIEW plots.published_purchases AS
 SELECT id,
    plot_id,
    recorded_at,
    purchase
   FROM plots.purchases;


--
-- Name: treatments; Type: TABLE; Schema: plots; Owner: -
--

CREATE TABLE plots.treatments (
    id uuid NOT NULL,
    plot_id uuid NOT NULL,
    recorded_at timestamp with time zone NOT NULL,
    changed_at timestamp with time zone NOT NULL,
    withdrawn boolean NOT NULL,
    applied_on date NOT NULL,
    actives text[] NOT NULL,
    pests text[] NOT NULL,
    unknown_product boolean NOT NULL,
    outcome text,
    cause text,
    cost numeric,
    ask_on date,
    treatment jsonb NOT NULL
);


--
-- Name: published_treatments; Type: VIEW; Schema: plots; Owner: -
--

CREATE VIEW plots.published_treatments AS
 SELECT id,
    plot_id,
    recorded_at,
    changed_at,
    applied_on,
    actives,
    pests,
    unknown_product,
    outcome,
    cause,
    cost,
    ask_on,
    treatment
   FROM plots.treatments
  WHERE (NOT withdrawn);


--
-- Name: villages; Type: TABLE; Schema: plots; Owner: -
--

CREATE TABLE plots.villages (
    id uuid NOT NULL,
    added_at timestamp with time zone NOT NULL,
    names text[] NOT NULL,
    village jsonb NOT NULL
);


--
-- Name: published_villages; Type: VIEW; Schema: plots; Owner: -
--

CREATE VIEW plots.published_villages AS
 SELECT id,
    added_at,
    village
   FROM plots.villages;


--
-- Name: alembic_version; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.alembic_version (
    version_num character varying(32) NOT NULL
);


--
-- Name: crop_plans; Type: TABLE; Schema: router; Owner: -
--

CREATE TABLE router.crop_plans (
    inquiry_id uuid NOT NULL,
    plan jsonb NOT NULL
);


--
-- Name: crop_reports; Type: TABLE; Schema: router; Owner: -
--

CREATE TABLE router.crop_reports (
    id uuid NOT NULL,
    evidence jsonb NOT NULL
);


--
-- Name: market_plans; Type: TABLE; Schema: router; Owner: -
--

CREATE TABLE router.market_plans (
    inquiry_id uuid NOT NULL,
    request jsonb NOT NULL
);


--
-- Name: plans; Type: TABLE; Schema: router; Owner: -
--

CREATE TABLE router.plans (
    inquiry_id uuid NOT NULL,
    plan jsonb NOT NULL
);


--
-- Name: published_crop_reports; Type: VIEW; Schema: router; Owner: -
--

CREATE VIEW router.published_crop_reports AS
 SELECT id,
    evidence
   FROM router.crop_reports;


--
-- Name: shown_pools; Type: TABLE; Schema: router; Owner: -
--

CREATE TABLE router.shown_pools (
    id uuid NOT NULL,
    neighbours jsonb NOT NULL
);


--
-- Name: notices; Type: TABLE; Schema: scheduler; Owner: -
--

CREATE TABLE scheduler.notices (
    id uuid NOT NULL,
    subject_id uuid NOT NULL,
    user_id uuid NOT NULL,
    raised_at timestamp with time zone NOT NULL,
    notice jsonb NOT NULL
);


--
-- Name: published_follow_ups; Type: VIEW; Schema: scheduler; Owner: -
--

CREATE VIEW scheduler.published_follow_ups AS
 SELECT published_treatments.id,
    'outcome'::text AS kind,
    published_treatments.plot_id,
    published_treatments.recorded_at AS opened_at,
    published_treatments.applied_on AS day,
    published_treatments.ask_on AS due_on,
    (published_treatments.treatment -> 'target'::text) AS target,
    (published_treatments.treatment -> 'product'::text) AS product
   FROM plots.published_treatments
  WHERE (published_treatments.ask_on IS NOT NULL)
UNION ALL
 SELECT advice.id,
    'advice'::text AS kind,
    advice.plot_id,
    advice.judged_at AS opened_at,
    advice.day,
    (advice.day + 3) AS due_on,
    (advice.judgement -> 'target'::text) AS target,
    NULLIF((advice.judgement -> 'product'::text), 'null'::jsonb) AS product
   FROM guard.published_judgements advice
  WHERE ((advice.judged_at > (now() - '30 days'::interval)) AND (EXISTS ( SELECT
           FROM plots.published_plots
          WHERE (published_plots.id = advice.plot_id))) AND (NOT (EXISTS ( SELECT
           FROM guard.published_judgements later
          WHERE ((later.plot_id = advice.plot_id) AND (later.pests = advice.pests) AND (later.judged_at > advice.judged_at))))) AND (NOT (EXISTS ( SELECT
           FROM plots.published_advice_answers
          WHERE (published_advice_answers.judgement_id = advice.id)))) AND (NOT (EXISTS ( SELECT
           FROM plots.published_treatments spray
          WHERE ((spray.plot_id = advice.plot_id) AND (spray.applied_on >= advice.day) AND (spray.recorded_at > advice.judged_at) AND ((spray.pests && advice.pests) OR (advice.pests = '{}'::text[])))))));


--
-- Name: published_notices; Type: VIEW; Schema: scheduler; Owner: -
--

CREATE VIEW scheduler.published_notices AS
 SELECT id,
    subject_id,
    user_id,
    raised_at,
    notice
   FROM scheduler.notices;


--
-- Name: schedules; Type: TABLE; Schema: scheduler; Owner: -
--

CREATE TABLE scheduler.schedules (
    id uuid NOT NULL,
    user_id uuid NOT NULL,
    added_at timestamp with time zone NOT NULL,
    due_at timestamp with time zone NOT NULL,
    last_run_id uuid,
    schedule jsonb NOT NULL
);


--
-- Name: published_schedules; Type: VIEW; Schema: scheduler; Owner: -
--

CREATE VIEW scheduler.published_schedules AS
 SELECT id,
    user_id,
    added_at,
    due_at,
    last_run_id,
    schedule
   FROM scheduler.schedules;


--
-- Name: watches; Type: TABLE; Schema: scheduler; Owner: -
--

CREATE TABLE scheduler.watches (
    id uuid NOT NULL,
    user_id uuid NOT NULL,
    added_at timestamp with time zone NOT NULL,
    due_at timestamp with time zone NOT NULL,
    woken boolean NOT NULL,
    checking_since timestamp with time zone,
    checked_at timestamp with time zone,
    trouble text NOT NULL,
    watch jsonb NOT NULL,
    state jsonb NOT NULL
);


--
-- Name: published_watches; Type: VIEW; Schema: scheduler; Owner: -
--

CREATE VIEW scheduler.published_watches AS
 SELECT id,
    user_id,
    added_at,
    due_at,
    checked_at,
    trouble,
    watch,
    state
   FROM scheduler.watches;


--
-- Name: push_key; Type: TABLE; Schema: scheduler; Owner: -
--

CREATE TABLE scheduler.push_key (
    id integer NOT NULL,
    pem text NOT NULL
);


--
-- Name: push_subscriptions; Type: TABLE; Schema: scheduler; Owner: -
--

CREATE TABLE scheduler.push_subscriptions (
    id uuid NOT NULL,
    user_id uuid NOT NULL,
    credential_id uuid NOT NULL,
    added_at timestamp with time zone NOT NULL,
    subscription jsonb NOT NULL
);


--
-- Name: timers; Type: TABLE; Schema: scheduler; Owner: -
--

CREATE TABLE scheduler.timers (
    plot_id uuid NOT NULL,
    day date NOT NULL
);


--
-- Name: told_beliefs; Type: TABLE; Schema: scheduler; Owner: -
--

CREATE TABLE scheduler.told_beliefs (
    user_id uuid NOT NULL,
    about jsonb NOT NULL,
    direction text NOT NULL,
    told_at timestamp with time zone NOT NULL
);


--
-- Name: farm_focuses; Type: TABLE; Schema: understanding; Owner: -
--

CREATE TABLE understanding.farm_focuses (
    conversation_id uuid NOT NULL,
    focus jsonb NOT NULL
);


--
-- Name: focuses; Type: TABLE; Schema: understanding; Owner: -
--

CREATE TABLE understanding.focuses (
    conversation_id uuid NOT NULL,
    inquiry_id uuid NOT NULL,
    focus jsonb NOT NULL
);


--
-- Name: market_focuses; Type: TABLE; Schema: understanding; Owner: -
--

CREATE TABLE understanding.market_focuses (
    conversation_id uuid NOT NULL,
    focus jsonb NOT NULL
);


--
-- Name: preferences; Type: TABLE; Schema: understanding; Owner: -
--

CREATE TABLE understanding.preferences (
    user_id uuid NOT NULL,
    unit text,
    major_ha double precision,
    usual_place jsonb
);


--
-- Name: published_preferences; Type: VIEW; Schema: understanding; Owner: -
--

CREATE VIEW understanding.published_preferences AS
 SELECT user_id,
    unit,
    major_ha,
    usual_place
   FROM understanding.preferences;


--
-- Name: told_notices; Type: TABLE; Schema: understanding; Owner: -
--

CREATE TABLE understanding.told_notices (
    notice_id uuid NOT NULL,
    conversation_id uuid NOT NULL
);


--
-- Data for Name: calls; Type: TABLE DATA; Schema: analyst; Owner: -
--

COPY analyst.calls (id, run_id, subject, measure, place, period, direction, held_on, as_of, learned_at, call) FROM stdin;
ed5600cf-bd3d-5ab7-9524-4cc8f6f45ad3	b183e3cb-5fd4-4c65-a924-cf7c3ee28560	quince	price	\N	\N	up	2021-03-01	2021-03-02	2027-01-05 17:59:25.036712+00	{"id": "ed5600cf-bd3d-5ab7-9524-4cc8f6f45ad3", "about": {"place": null, "period": null, "measure": "price", "subject": "quince"}, "as_of": "2021-03-02", "votes": [{"weight": 1.0, "direction": "up", "signal_id": "36f309bb-8a7f-5d0d-b590-54354f2f4d24", "source_id": "ccf65036-d8d6-5798-9038-adb14135f55b", "published_on": "2021-03-01"}], "run_id": "b183e3cb-5fd4-4c65-a924-cf7c3ee28560", "sector": "other", "held_on": "2021-03-01", "opposing": [], "direction": "up", "confidence": 0.406, "supporting": ["36f309bb-8a7f-5d0d-b590-54354f2f4d24"]}
\.


--
-- Data for Name: decisions; Type: TABLE DATA; Schema: analyst; Owner: -
--

COPY analyst.decisions (id, belief_id, noted_at, decision) FROM stdin;
\.


--
-- Data for Name: feeds; Type: TABLE DATA; Schema: analyst; Owner: -
--

COPY analyst.feeds (id, added_at, url, title) FROM stdin;
\.


--
-- Data for Name: price_boards; Type: TABLE DATA; Schema: analyst; Owner: -
--

COPY analyst.price_boards (id, evidence) FROM stdin;
\.


--
-- Data for Name: price_series; Type: TABLE DATA; Schema: analyst; Owner: -
--

COPY analyst.price_series (id, subject, added_at, series) FROM stdin;
\.


--
-- Data for Name: prices; Type: TABLE DATA; Schema: analyst; Owner: -
--

COPY analyst.prices (series_id, day, price) FROM stdin;
\.


--
-- Data for Name: removed_sources; Type: TABLE DATA; Schema: analyst; Owner: -
--

COPY analyst.removed_sources (id, url) FROM stdin;
\.


--
-- Data for Name: runs; Type: TABLE DATA; Schema: analyst; Owner: -
--

COPY analyst.runs (id, started_at, brief, gathering, extraction, insight, critique, conclusion) FROM stdin;
b183e3cb-5fd4-4c65-a924-cf7c3ee28560	2027-01-05 17:59:10.996084+00	{"as_of": "2021-03-02", "topic": {"place": null, "words": "quince prices", "period": null, "sector": "other", "measure": "price", "subject": "quince"}, "request": {"side": null, "urls": [], "as_of": "2021-03-02", "topic": "quince prices", "budget": "low", "schedule_id": null, "stored_only": false}}	{"providers": [{"name": "stored", "found": 1, "problem": null}, {"name": "The web", "found": 0, "problem": "Fieldnote is offline, so no outside search or feed was asked."}], "source_ids": ["ccf65036-d8d6-5798-9038-adb14135f55b"]}	{"warnings": [], "signal_ids": ["36f309bb-8a7f-5d0d-b590-54354f2f4d24"]}	{"calls": [{"id": "ed5600cf-bd3d-5ab7-9524-4cc8f6f45ad3", "about": {"place": null, "period": null, "measure": "price", "subject": "quince"}, "as_of": "2021-03-02", "votes": [{"weight": 1.0, "direction": "up", "signal_id": "36f309bb-8a7f-5d0d-b590-54354f2f4d24", "source_id": "ccf65036-d8d6-5798-9038-adb14135f55b", "published_on": "2021-03-01"}], "run_id": "b183e3cb-5fd4-4c65-a924-cf7c3ee28560", "sector": "other", "held_on": "2021-03-01", "opposing": [], "direction": "up", "confidence": 0.475, "supporting": ["36f309bb-8a7f-5d0d-b590-54354f2f4d24"]}], "remark": null, "writer": "rules", "recalled": [], "warnings": [], "recommendation": "Buyers: cover near-term needs now, or fix a price ahead. Sellers: sell in stages, and hold back what keeps.", "memory_answered": true}	{"warnings": [], "challenges": [{"rule": "thin", "text": "The sourcing is thin: a single independent source.", "factor": 0.9, "call_id": "ed5600cf-bd3d-5ab7-9524-4cc8f6f45ad3", "signal_ids": [], "earlier_call_ids": []}, {"rule": "gap", "text": "There is a gap in the sources, as “The web” could not be reached or read.", "factor": 0.95, "call_id": "ed5600cf-bd3d-5ab7-9524-4cc8f6f45ad3", "signal_ids": [], "earlier_call_ids": []}, {"rule": "no_prices", "text": "No price series is stored to check it against.", "factor": 1.0, "call_id": "ed5600cf-bd3d-5ab7-9524-4cc8f6f45ad3", "signal_ids": [], "earlier_call_ids": []}], "reflection": "recalled"}	{"changed": true, "finding": "new", "belief_ids": ["ed5600cf-bd3d-5ab7-9524-4cc8f6f45ad3"], "overturned_id": null}
\.


--
-- Data for Name: signals; Type: TABLE DATA; Schema: analyst; Owner: -
--

COPY analyst.signals (id, source_id, "position", published_on, head, measure, tags, signal) FROM stdin;
36f309bb-8a7f-5d0d-b590-54354f2f4d24	ccf65036-d8d6-5798-9038-adb14135f55b	0	2021-03-01	quince	price	{2020/21,2021,2021-03,2021-h1,2021-q1,closed,dealer,jumped,leave,past,port,price,quince,road,short,storm,week}	{"size": "18%", "place": null, "quote": "Wholesale quince prices jumped 18% over the past week, dealers said, after storms closed the main road to the port.", "offset": 0, "period": null, "measure": "price", "subject": "quince", "forecast": false, "direction": "up"}
\.


--
-- Data for Name: sources; Type: TABLE DATA; Schema: analyst; Owner: -
--

COPY analyst.sources (id, added_at, published_on, url, reader, card, text) FROM stdin;
ccf65036-d8d6-5798-9038-adb14135f55b	2027-01-05 17:59:08.438011+00	2021-03-01	\N	rules	{"id": "ccf65036-d8d6-5798-9038-adb14135f55b", "url": null, "dated": true, "title": "Storms leave dealers short", "origin": "pasted", "publisher": "The Example Courier", "published_on": "2021-03-01"}	Wholesale quince prices jumped 18% over the past week, dealers said, after storms closed the main road to the port.
\.


--
-- Data for Name: track_records; Type: TABLE DATA; Schema: analyst; Owner: -
--

COPY analyst.track_records (id, record) FROM stdin;
\.


--
-- Data for Name: votes; Type: TABLE DATA; Schema: analyst; Owner: -
--

COPY analyst.votes (call_id, source_id, signal_id, weight) FROM stdin;
ed5600cf-bd3d-5ab7-9524-4cc8f6f45ad3	ccf65036-d8d6-5798-9038-adb14135f55b	36f309bb-8a7f-5d0d-b590-54354f2f4d24	1
\.


--
-- Data for Name: citations; Type: TABLE DATA; Schema: gateway; Owner: -
--

COPY gateway.citations (evidence_id, user_id, inquiry_id) FROM stdin;
d4b741ab-6f43-5976-8d51-7d054415acb3	3f0b6c52-94d7-4e1a-8b35-c6a9d2e47f10	c1eb5b04-3726-4d2b-98d2-38cb1f8675ff
ac754e42-5aa5-4017-9c36-84eaa9978fd5	3f0b6c52-94d7-4e1a-8b35-c6a9d2e47f10	ed5b72b1-b092-4748-8b18-301b0c09bcca
ed5600cf-bd3d-5ab7-9524-4cc8f6f45ad3	3f0b6c52-94d7-4e1a-8b35-c6a9d2e47f10	b183e3cb-5fd4-4c65-a924-cf7c3ee28560
\.


--
-- Data for Name: conversations; Type: TABLE DATA; Schema: gateway; Owner: -
--

COPY gateway.conversations (id, user_id, created_at) FROM stdin;
c8f9fb4a-8e49-4cc2-af59-12b32e33fd97	3f0b6c52-94d7-4e1a-8b35-c6a9d2e47f10	2027-01-05 17:58:20.154453+00
\.


--
-- Data for Name: inquiries; Type: TABLE DATA; Schema: gateway; Owner: -
--

COPY gateway.inquiries (id, user_id, conversation_id, asked_at, utterance, started_at, answer, research) FROM stdin;
c1eb5b04-3726-4d2b-98d2-38cb1f8675ff	3f0b6c52-94d7-4e1a-8b35-c6a9d2e47f10	c8f9fb4a-8e49-4cc2-af59-12b32e33fd97	2027-01-05 17:58:21.048116+00	{"text": "Where did vegetation decrease in Neem Grove between 2023 and 2024?", "plot_id": null, "language": null, "region_id": null, "correction": null, "just_selected": false}	2027-01-05 17:58:21.149653+00	{"text": "In Neem Grove, between 1 September 2023 and 1 September 2024, vegetation decreased on 1 ha (12.76% of the 7.84 ha seen), in 1 patch. It is in the centre, at 18.0002° N, 79.4998° E.\\n\\nMean NDVI went from 0.80 to 0.71.\\n\\nI counted pixels whose NDVI fell by 0.2 or more and was at least 0.3 on the higher date. Felling, harvest, fire and drought all look like a decrease. There is no cloud band for 2023-09-01 or 2024-09-01, so clouds were not checked.", "status": "answered", "options": [], "evidence_ids": ["d4b741ab-6f43-5976-8d51-7d054415acb3"], "interpretation": {"plot": null, "task": null, "unit": "hectares", "dates": ["2023-09-01", "2024-09-01"], "topic": null, "region": {"id": "805aeb98-047a-5a53-9f5f-a0b20e7bb56a", "name": "Neem Grove"}, "target": "vegetation", "origins": {"dates": "text", "place": "text", "target": "text"}, "analysis": "change", "language": null, "assistant": "imagery", "direction": "decrease", "scene_ids": ["5c98ebfe-0773-524d-9773-950b2389035a", "e213e666-fbac-5e6c-b81e-b8fd7d1a36a5"]}}	\N
d0848b58-220a-4d71-914f-274dd77fa523	3f0b6c52-94d7-4e1a-8b35-c6a9d2e47f10	c8f9fb4a-8e49-4cc2-af59-12b32e33fd97	2027-01-05 17:58:38.625433+00	{"text": "Always use acres", "plot_id": null, "language": null, "region_id": null, "correction": null, "just_selected": false}	2027-01-05 17:58:38.700071+00	{"text": "From now on I will give areas in acres.", "status": "answered", "options": [], "evidence_ids": [], "interpretation": null}	\N
ed5b72b1-b092-4748-8b18-301b0c09bcca	3f0b6c52-94d7-4e1a-8b35-c6a9d2e47f10	c8f9fb4a-8e49-4cc2-af59-12b32e33fd97	2027-01-05 17:58:51.896435+00	{"text": "Is thiamethoxam OK for whitefly?", "plot_id": "24c00093-1d22-4d63-9008-53536b5db81a", "language": null, "region_id": null, "correction": null, "just_selected": false}	2027-01-05 17:58:52.095848+00	{"text": "Do not buy or spray thiamethoxam for whitefly on The \\"tank\\" plot \\\\ खेत (cotton). Thiamethoxam is in the same group, IRAC 4A, as imidacloprid. Imidacloprid, sprayed on 24 December 2026, failed against whitefly on this plot. Another brand of it is likely to fail too.\\n\\nThese suit instead:\\n- Yellow sticky traps: about ₹750 for this plot.\\n- Neem oil (IRAC UNE): about ₹1,120 for this plot.\\n- Pyriproxyfen (IRAC 7C): about ₹720 for this plot. If the pack says 10 EC, use 200 ml an acre. That is 15 ml in each 15-litre tank. Wait 50 days before harvest.\\n- Spiromesifen (IRAC 23): about ₹2,720 for this plot. If the pack says 22.9 SC, use 240 ml an acre. That is 18 ml in each 15-litre tank. Wait 10 days before harvest.\\n- Buprofezin (IRAC 16): about ₹650 for this plot. If the pack says 25 SC, use 400 ml an acre. That is 30 ml in each 15-litre tank. Wait 20 days before harvest.\\n\\nChoose one of these sprays, and do not mix them. Wear gloves, a mask, goggles, long sleeves and shoes to mix and spray. See the label for how long to wait before harvest. If the pack's label says otherwise, follow the label.\\n\\nThe next good time to spray is unknown, because I do not have this village's location.\\n\\n₹850 has been wasted so far on sprays that failed.", "status": "answered", "options": [], "evidence_ids": ["ac754e42-5aa5-4017-9c36-84eaa9978fd5"], "interpretation": {"plot": {"id": "24c00093-1d22-4d63-9008-53536b5db81a", "name": "The \\"tank\\" plot \\\\ खेत"}, "task": "check", "unit": null, "dates": [], "topic": null, "region": null, "target": null, "origins": {"dates": null, "place": "selection", "target": null}, "analysis": null, "language": "en", "assistant": "plots", "direction": null, "scene_ids": []}}	\N
b183e3cb-5fd4-4c65-a924-cf7c3ee28560	3f0b6c52-94d7-4e1a-8b35-c6a9d2e47f10	\N	2027-01-05 17:59:09.390449+00	\N	2027-01-05 17:59:09.390449+00	{"text": "The outlook for quince prices is rising, with low confidence (41%). Buyers: cover near-term needs now, or fix a price ahead. Sellers: sell in stages, and hold back what keeps. Commit little until more reports agree. This rests on 1 independent source, the newest of 1 March 2021: “Wholesale quince prices jumped 18% over the past week, dealers said, after storms closed the main road to the port.” (The Example Courier, 1 March 2021).\\n\\nThis is a new belief.\\n\\nThe critic passed the call on quince prices, and lowered its confidence from 48% to 41%. The sourcing is thin: a single independent source. There is a gap in the sources, as “The web” could not be reached or read. No price series is stored to check it against.\\n\\nI pooled all places, and used only what was published by 2 March 2021.\\n\\nMissing:\\n- The web: Fieldnote is offline, so no outside search or feed was asked.", "status": "answered", "options": [], "evidence_ids": ["ed5600cf-bd3d-5ab7-9524-4cc8f6f45ad3"], "interpretation": {"plot": null, "task": "research", "unit": null, "dates": [], "topic": "quince prices", "region": null, "target": null, "origins": {"dates": null, "place": null, "target": null}, "analysis": null, "language": null, "assistant": "markets", "direction": null, "scene_ids": []}}	{"side": null, "urls": [], "as_of": "2021-03-02", "topic": "quince prices", "budget": "low", "schedule_id": null, "stored_only": false}
\.


--
-- Data for Name: invitations; Type: TABLE DATA; Schema: gateway; Owner: -
--

COPY gateway.invitations (user_id, hash, expires_at, session_id, key_id, sessions_end_by) FROM stdin;
\.


--
-- Data for Name: keys; Type: TABLE DATA; Schema: gateway; Owner: -
--

COPY gateway.keys (hash, user_id, id, name, issued_at) FROM stdin;
11f1e41d620ce1e0ba2aa698d883fbb75a471f8b94cbd19adec06ab5c274f91e	3f0b6c52-94d7-4e1a-8b35-c6a9d2e47f10	11f1e41d-620c-e1e0-ba2a-a698d883fbb7		2027-01-05 17:53:50.546298+00
da03e6acf2e2520f7bb01739ec9af45b07aa67b977574617be2c600b527291e9	fcc84cee-77a6-4fe6-be4b-0d12d6bcda5f	da03e6ac-f2e2-520f-7bb0-1739ec9af45b		2027-01-05 17:59:30.527894+00
\.


--
-- Data for Name: sessions; Type: TABLE DATA; Schema: gateway; Owner: -
--

COPY gateway.sessions (id, user_id, hash, device, opened_at, expires_at, key_id) FROM stdin;
\.


--
-- Data for Name: told_news; Type: TABLE DATA; Schema: gateway; Owner: -
--

COPY gateway.told_news (notice_id) FROM stdin;
\.


--
-- Data for Name: users; Type: TABLE DATA; Schema: gateway; Owner: -
--

COPY gateway.users (id, name, role, created_at) FROM stdin;
3f0b6c52-94d7-4e1a-8b35-c6a9d2e47f10	admin	admin	2027-01-05 17:53:50.531687+00
fcc84cee-77a6-4fe6-be4b-0d12d6bcda5f	An officer	staff	2027-01-05 17:59:30.512073+00
\.


--
-- Data for Name: voice_notes; Type: TABLE DATA; Schema: gateway; Owner: -
--

COPY gateway.voice_notes (id, speaker_id, plot_id, recorded_at, handled_at, audio, seconds, note) FROM stdin;
\.


--
-- Data for Name: alerts; Type: TABLE DATA; Schema: guard; Owner: -
--

COPY guard.alerts (village_id, "group", pest, last_day) FROM stdin;
\.


--
-- Data for Name: judgements; Type: TABLE DATA; Schema: guard; Owner: -
--

COPY guard.judgements (id, plot_id, judged_at, day, pests, verdict, price, judgement) FROM stdin;
ac754e42-5aa5-4017-9c36-84eaa9978fd5	24c00093-1d22-4d63-9008-53536b5db81a	2027-01-05 17:59:03.034117+00	2027-01-05	{whitefly}	block	\N	{"id": "ac754e42-5aa5-4017-9c36-84eaa9978fd5", "day": "2027-01-05", "crop": "cotton", "dose": null, "lore": [], "price": null, "groups": ["IRAC 4A"], "target": {"said": "whitefly", "pests": ["whitefly"]}, "window": {"end": null, "start": null, "doubts": [], "quality": "unknown", "unknown_because": "no_location"}, "plot_id": "24c00093-1d22-4d63-9008-53536b5db81a", "product": {"said": "thiamethoxam", "contents": {"brand": "", "actives": ["thiamethoxam"], "unknown": [], "formulation": ""}}, "reasons": [{"days": ["2026-12-24"], "pest": "whitefly", "rule": "failed_here", "said": "", "group": "IRAC 4A", "times": 1, "active": "thiamethoxam", "causes": [], "owners": 0, "source": "", "verdict": "block", "harvest_on": null, "other_pest": "", "waiting_days": null, "earlier_group": "", "treatment_ids": ["d3dde73a-a41a-49d3-9e87-6d8c66ec7e10"], "earlier_actives": ["imidacloprid"]}], "verdict": "block", "harms_bees": true, "alternatives": [{"cost": "750", "dose": null, "groups": [], "actives": [], "product": "yellow sticky traps", "harms_bees": false, "worked_here": 0, "waiting_days": null, "cost_is_per_acre": false, "worked_for_neighbours": 0}, {"cost": "1120", "dose": null, "groups": ["IRAC UNE"], "actives": ["neem oil"], "product": "neem oil", "harms_bees": false, "worked_here": 0, "waiting_days": null, "cost_is_per_acre": false, "worked_for_neighbours": 0}, {"cost": "720", "dose": {"unit": "ml", "per_acre": 200.0, "per_tank": 15.0, "formulation": "10 EC", "tank_litres": 15.0, "water_litres_per_acre": 200.0}, "groups": ["IRAC 7C"], "actives": ["pyriproxyfen"], "product": "pyriproxyfen", "harms_bees": false, "worked_here": 0, "waiting_days": 50, "cost_is_per_acre": false, "worked_for_neighbours": 0}, {"cost": "2720", "dose": {"unit": "ml", "per_acre": 240.0, "per_tank": 18.0, "formulation": "22.9 SC", "tank_litres": 15.0, "water_litres_per_acre": 200.0}, "groups": ["IRAC 23"], "actives": ["spiromesifen"], "product": "spiromesifen", "harms_bees": false, "worked_here": 0, "waiting_days": 10, "cost_is_per_acre": false, "worked_for_neighbours": 0}, {"cost": "650", "dose": {"unit": "ml", "per_acre": 400.0, "per_tank": 30.0, "formulation": "25 SC", "tank_litres": 15.0, "water_litres_per_acre": 200.0}, "groups": ["IRAC 16"], "actives": ["buprofezin"], "product": "buprofezin", "harms_bees": false, "worked_here": 0, "waiting_days": 20, "cost_is_per_acre": false, "worked_for_neighbours": 0}], "waiting_days": null, "memory_missing": false, "catalogue_version": "3589c592f242"}
\.


--
-- Data for Name: village_views; Type: TABLE DATA; Schema: guard; Owner: -
--

COPY guard.village_views (id, evidence) FROM stdin;
\.


--
-- Data for Name: evidence; Type: TABLE DATA; Schema: imagery; Owner: -
--

COPY imagery.evidence (id, evidence) FROM stdin;
d4b741ab-6f43-5976-8d51-7d054415acb3	{"id": "d4b741ab-6f43-5976-8d51-7d054415acb3", "kind": "change", "table": null, "trend": null, "bounds": [79.4987501, 17.9986529, 79.5014155, 18.0012033], "inputs": {"grid": {"crs": "EPSG:32644", "width": 28, "height": 28, "transform": [10.0, 0.0, 341060.0, 0.0, -10.0, 1990960.0], "resolution_m": 10.0}, "dates": ["2023-09-01", "2024-09-01"], "models": [], "measurement": {"of": [], "models": [], "target": "vegetation", "counted": [], "analysis": "change", "min_index": 0.3, "region_id": "805aeb98-047a-5a53-9f5f-a0b20e7bb56a", "scene_ids": ["5c98ebfe-0773-524d-9773-950b2389035a", "e213e666-fbac-5e6c-b81e-b8fd7d1a36a5"], "threshold": 0.2, "min_patch_ha": 0.0, "method_version": 2}}, "legend": [{"code": 3, "name": "decrease", "colour": [227, 66, 20, 235], "area_ha": 1.0, "patches": 1, "direction": "decrease"}, {"code": 4, "name": "increase", "colour": [20, 125, 220, 235], "area_ha": 0.0, "patches": 0, "direction": "increase"}], "method": "NDVI = (nir - red) / (nir + red). A pixel changed where NDVI moved by 0.2 or more, and its higher value is at least 0.3. Pixels with no data, reflectance of 0 or less, or detected cloud, shadow or snow on any date are left out. Patches are 4-connected, of any size. The grid is that of 2023-09-01 (EPSG:32644, 10 m), and bands on any other are resampled to it by nearest neighbour. A region selects pixels by their centre. Areas are on the ground.", "raster": "sha256/ec/ec5c741b8feb3ca2bff3a73e276c086290d4566db449224ada7d17e09e2e6dde", "objects": null, "patches": [{"label": "decrease", "area_ha": 1.0, "latitude": 18.00019694, "position": "centre", "direction": "decrease", "longitude": 79.49979726, "confidence": null}], "measures": {"valid_ha": 7.84, "region_ha": 7.84, "mean_after": 0.7107028, "decrease_ha": 1.0, "increase_ha": 0.0, "mean_before": 0.8, "valid_pixels": 784, "dropped_pixels": 0, "unseen_percent": 0.0, "decrease_east_ha": 0.0, "decrease_patches": 1, "decrease_percent": 12.75510204, "decrease_west_ha": 0.21, "increase_east_ha": 0.0, "increase_patches": 0, "increase_percent": 0.0, "increase_west_ha": 0.0, "decrease_north_ha": 0.21, "decrease_south_ha": 0.0, "increase_north_ha": 0.0, "increase_south_ha": 0.0, "decrease_centre_ha": 0.49, "increase_centre_ha": 0.0, "decrease_largest_ha": 1.0, "increase_largest_ha": 0.0, "decrease_north_east_ha": 0.0, "decrease_north_west_ha": 0.09, "decrease_south_east_ha": 0.0, "decrease_south_west_ha": 0.0, "increase_north_east_ha": 0.0, "increase_north_west_ha": 0.0, "increase_south_east_ha": 0.0, "increase_south_west_ha": 0.0}, "warnings": ["There is no cloud band for 2023-09-01 or 2024-09-01, so clouds were not checked."], "comparison": null}
\.


--
-- Data for Name: geocoder_turns; Type: TABLE DATA; Schema: imagery; Owner: -
--

COPY imagery.geocoder_turns (url, next_at) FROM stdin;
\.


--
-- Data for Name: regions; Type: TABLE DATA; Schema: imagery; Owner: -
--

COPY imagery.regions (id, name, added_at, removed, region, listed, parent_id) FROM stdin;
805aeb98-047a-5a53-9f5f-a0b20e7bb56a	Neem Grove	2027-01-05 17:58:20.003171+00	f	{"id": "805aeb98-047a-5a53-9f5f-a0b20e7bb56a", "core": null, "file": "sha256/a1/a128dd35f4ede471c90c499c6e88c75518fac3351289010bed16c8c822d941ff", "name": "Neem Grove", "zones": null, "bounds": [79.49875012135162, 17.998652855045925, 79.50141554037145, 18.001203273194335], "listed": true, "area_ha": 7.841383547465614, "lineage": null, "plot_id": null, "parent_id": null, "zone_count": 0, "description": ""}	t	\N
\.


--
-- Data for Name: scenes; Type: TABLE DATA; Schema: imagery; Owner: -
--

COPY imagery.scenes (id, acquired, added_at, removed, scene) FROM stdin;
5c98ebfe-0773-524d-9773-950b2389035a	2023-09-01	2027-01-05 17:58:16.816841+00	f	{"id": "5c98ebfe-0773-524d-9773-950b2389035a", "name": "2023-09-01", "bands": [{"file": "sha256/4a/4a0e9036e0385d62d2f6da88a4aefcce499ddc18d1bbbf02d19f601861040544", "name": "red", "index": 1, "scale": 0.0001, "nodata": [0.0, 65535.0], "offset": 0.0}, {"file": "sha256/4a/4a0e9036e0385d62d2f6da88a4aefcce499ddc18d1bbbf02d19f601861040544", "name": "nir", "index": 2, "scale": 0.0001, "nodata": [0.0, 65535.0], "offset": 0.0}], "level": "unknown", "bounds": [79.49855973139513, 17.998470681150145, 79.50160592456082, 18.001385444748085], "origin": "upload", "sensor": null, "acquired": "2023-09-01", "eight_bit": false, "cloud_band": null, "assumptions": [], "resolution_m": 10.0, "date_precision": "day"}
e213e666-fbac-5e6c-b81e-b8fd7d1a36a5	2024-09-01	2027-01-05 17:58:18.251957+00	f	{"id": "e213e666-fbac-5e6c-b81e-b8fd7d1a36a5", "name": "2024-09-01", "bands": [{"file": "sha256/35/35faa3d3d2e3ad46572b01d6ac1a6c7d3a260faa6dacaa0c66d3396d4631015e", "name": "red", "index": 1, "scale": 0.0001, "nodata": [0.0, 65535.0], "offset": 0.0}, {"file": "sha256/35/35faa3d3d2e3ad46572b01d6ac1a6c7d3a260faa6dacaa0c66d3396d4631015e", "name": "nir", "index": 2, "scale": 0.0001, "nodata": [0.0, 65535.0], "offset": 0.0}], "level": "unknown", "bounds": [79.49855973139513, 17.998470681150145, 79.50160592456082, 18.001385444748085], "origin": "upload", "sensor": null, "acquired": "2024-09-01", "eight_bit": false, "cloud_band": null, "assumptions": [], "resolution_m": 10.0, "date_precision": "day"}
\.


--
-- Data for Name: searches; Type: TABLE DATA; Schema: imagery; Owner: -
--

COPY imagery.searches (id, made_at, found) FROM stdin;
\.


--
-- Data for Name: jobs; Type: TABLE DATA; Schema: inference; Owner: -
--

COPY inference.jobs (id, inquiry_id, job, finished, objects) FROM stdin;
\.


--
-- Data for Name: models; Type: TABLE DATA; Schema: inference; Owner: -
--

COPY inference.models (digest, id, added_at, removed, card, files) FROM stdin;
\.


--
-- Data for Name: dead_letters; Type: TABLE DATA; Schema: log; Owner: -
--

COPY log.dead_letters (id, parked_at, service, event_id, unreadable, error) FROM stdin;
\.


--
-- Data for Name: deliveries; Type: TABLE DATA; Schema: log; Owner: -
--

COPY log.deliveries (event_id, service, due_at, leased_until, failures, owed_since) FROM stdin;
\.


--
-- Data for Name: events; Type: TABLE DATA; Schema: log; Owner: -
--

COPY log.events ("position", id, type, "time", actor, key, correlation_id, causation_id, data) FROM stdin;
1	82c52949-245a-49cc-9f8d-e21fd926d349	user.registered	2027-01-05 17:53:50.531687+00	\N	3f0b6c52-94d7-4e1a-8b35-c6a9d2e47f10	051416fe-2783-53ea-af24-8c73ca9c4cb0	051416fe-2783-53ea-af24-8c73ca9c4cb0	{"name": "admin", "role": "admin", "user_id": "3f0b6c52-94d7-4e1a-8b35-c6a9d2e47f10"}
2	6efd9985-bc96-4c02-bacc-b1bd8998f27f	key.issued	2027-01-05 17:53:50.546298+00	\N	3f0b6c52-94d7-4e1a-8b35-c6a9d2e47f10	051416fe-2783-53ea-af24-8c73ca9c4cb0	051416fe-2783-53ea-af24-8c73ca9c4cb0	{"name": "", "user_id": "3f0b6c52-94d7-4e1a-8b35-c6a9d2e47f10", "key_hash": "11f1e41d620ce1e0ba2aa698d883fbb75a471f8b94cbd19adec06ab5c274f91e"}
3	eed29a8d-6ed4-40ed-af79-09cac35a5359	scene.added	2027-01-05 17:58:16.816841+00	3f0b6c52-94d7-4e1a-8b35-c6a9d2e47f10	5c98ebfe-0773-524d-9773-950b2389035a	5dbb3faf-2f6a-4ad6-8d21-c0f94785b13e	5dbb3faf-2f6a-4ad6-8d21-c0f94785b13e	{"scene": {"id": "5c98ebfe-0773-524d-9773-950b2389035a", "name": "2023-09-01", "bands": [{"file": "sha256/4a/4a0e9036e0385d62d2f6da88a4aefcce499ddc18d1bbbf02d19f601861040544", "name": "red", "index": 1, "scale": 0.0001, "nodata": [0.0, 65535.0], "offset": 0.0}, {"file": "sha256/4a/4a0e9036e0385d62d2f6da88a4aefcce499ddc18d1bbbf02d19f601861040544", "name": "nir", "index": 2, "scale": 0.0001, "nodata": [0.0, 65535.0], "offset": 0.0}], "level": "unknown", "bounds": [79.49855973139513, 17.998470681150145, 79.50160592456082, 18.001385444748085], "origin": "upload", "sensor": null, "acquired": "2023-09-01", "eight_bit": false, "cloud_band": null, "assumptions": [], "resolution_m": 10.0, "date_precision": "day"}}
4	8a37b009-4432-4cee-88c1-82a32ac2dcde	scene.added	2027-01-05 17:58:18.251957+00	3f0b6c52-94d7-4e1a-8b35-c6a9d2e47f10	e213e666-fbac-5e6c-b81e-b8fd7d1a36a5	7adaddd1-30c7-4570-9270-70fe3692e7ec	7adaddd1-30c7-4570-9270-70fe3692e7ec	{"scene": {"id": "e213e666-fbac-5e6c-b81e-b8fd7d1a36a5", "name": "2024-09-01", "bands": [{"file": "sha256/35/35faa3d3d2e3ad46572b01d6ac1a6c7d3a260faa6dacaa0c66d3396d4631015e", "name": "red", "index": 1, "scale": 0.0001, "nodata": [0.0, 65535.0], "offset": 0.0}, {"file": "sha256/35/35faa3d3d2e3ad46572b01d6ac1a6c7d3a260faa6dacaa0c66d3396d4631015e", "name": "nir", "index": 2, "scale": 0.0001, "nodata": [0.0, 65535.0], "offset": 0.0}], "level": "unknown", "bounds": [79.49855973139513, 17.998470681150145, 79.50160592456082, 18.001385444748085], "origin": "upload", "sensor": null, "acquired": "2024-09-01", "eight_bit": false, "cloud_band": null, "assumptions": [], "resolution_m": 10.0, "date_precision": "day"}}
5	6d458ae2-22b7-41a5-b3f6-f023e590603a	region.added	2027-01-05 17:58:20.003171+00	3f0b6c52-94d7-4e1a-8b35-c6a9d2e47f10	805aeb98-047a-5a53-9f5f-a0b20e7bb56a	7c0c5f4b-415c-4b19-ac86-a64f978d0691	7c0c5f4b-415c-4b19-ac86-a64f978d0691	{"region": {"id": "805aeb98-047a-5a53-9f5f-a0b20e7bb56a", "core": null, "file": "sha256/a1/a128dd35f4ede471c90c499c6e88c75518fac3351289010bed16c8c822d941ff", "name": "Neem Grove", "zones": null, "bounds": [79.49875012135162, 17.998652855045925, 79.50141554037145, 18.001203273194335], "listed": true, "area_ha": 7.841383547465614, "lineage": null, "plot_id": null, "parent_id": null, "zone_count": 0, "description": ""}, "assumptions": []}
6	c0c92b73-b046-4ca8-aa79-d256bdb8b101	conversation.opened	2027-01-05 17:58:20.154453+00	3f0b6c52-94d7-4e1a-8b35-c6a9d2e47f10	c8f9fb4a-8e49-4cc2-af59-12b32e33fd97	767ca8da-f92d-4014-b514-f105c6601343	767ca8da-f92d-4014-b514-f105c6601343	{"user_id": "3f0b6c52-94d7-4e1a-8b35-c6a9d2e47f10", "conversation_id": "c8f9fb4a-8e49-4cc2-af59-12b32e33fd97"}
7	2084810a-3067-410d-9b14-2118ef7b0ae6	turn.asked	2027-01-05 17:58:21.048116+00	3f0b6c52-94d7-4e1a-8b35-c6a9d2e47f10	c8f9fb4a-8e49-4cc2-af59-12b32e33fd97	c1eb5b04-3726-4d2b-98d2-38cb1f8675ff	37c72bc2-2457-4bb6-abd6-dfdacc0574a4	{"inquiry": {"id": "c1eb5b04-3726-4d2b-98d2-38cb1f8675ff", "role": "admin", "user_id": "3f0b6c52-94d7-4e1a-8b35-c6a9d2e47f10", "conversation_id": "c8f9fb4a-8e49-4cc2-af59-12b32e33fd97"}, "utterance": {"text": "Where did vegetation decrease in Neem Grove between 2023 and 2024?", "plot_id": null, "language": null, "region_id": null, "correction": null, "just_selected": false}}
8	d9dd2ad2-6e1b-4a38-bb03-d21ce242dbfa	turn.started	2027-01-05 17:58:21.149653+00	3f0b6c52-94d7-4e1a-8b35-c6a9d2e47f10	c8f9fb4a-8e49-4cc2-af59-12b32e33fd97	c1eb5b04-3726-4d2b-98d2-38cb1f8675ff	37c72bc2-2457-4bb6-abd6-dfdacc0574a4	{"inquiry": {"id": "c1eb5b04-3726-4d2b-98d2-38cb1f8675ff", "role": "admin", "user_id": "3f0b6c52-94d7-4e1a-8b35-c6a9d2e47f10", "conversation_id": "c8f9fb4a-8e49-4cc2-af59-12b32e33fd97"}, "utterance": {"text": "Where did vegetation decrease in Neem Grove between 2023 and 2024?", "plot_id": null, "language": null, "region_id": null, "correction": null, "just_selected": false}}
9	e4c0bb27-ba0d-483e-800e-fbac323b80ca	focus.moved	2027-01-05 17:58:25.866739+00	3f0b6c52-94d7-4e1a-8b35-c6a9d2e47f10	c8f9fb4a-8e49-4cc2-af59-12b32e33fd97	c1eb5b04-3726-4d2b-98d2-38cb1f8675ff	d9dd2ad2-6e1b-4a38-bb03-d21ce242dbfa	{"focus": {"unit": null, "places": [{"id": "805aeb98-047a-5a53-9f5f-a0b20e7bb56a", "name": "Neem Grove"}], "visits": [{"request": {"end": {"last": "2024-12-31", "first": "2024-01-01"}, "into": null, "unit": "hectares", "cover": null, "sides": [], "start": {"last": "2023-12-31", "first": "2023-01-01"}, "aspect": "summary", "errand": null, "oldest": false, "region": {"id": "805aeb98-047a-5a53-9f5f-a0b20e7bb56a", "name": "Neem Grove"}, "target": "vegetation", "by_zone": false, "origins": {"dates": null, "place": null, "target": null}, "ranking": null, "analysis": "change", "direction": "decrease", "min_index": null, "scene_ids": [], "suggested": null, "threshold": null, "major_only": false, "narrowed_by": null, "min_patch_ha": null, "region_source": "text"}, "inquiry_id": "c1eb5b04-3726-4d2b-98d2-38cb1f8675ff"}], "question": null, "mentioned": null, "selection": null}, "inquiry": {"id": "c1eb5b04-3726-4d2b-98d2-38cb1f8675ff", "role": "admin", "user_id": "3f0b6c52-94d7-4e1a-8b35-c6a9d2e47f10", "conversation_id": "c8f9fb4a-8e49-4cc2-af59-12b32e33fd97"}}
10	c467711a-eb48-4496-b0ea-aca992c6bd80	turn.understood	2027-01-05 17:58:25.952032+00	3f0b6c52-94d7-4e1a-8b35-c6a9d2e47f10	c8f9fb4a-8e49-4cc2-af59-12b32e33fd97	c1eb5b04-3726-4d2b-98d2-38cb1f8675ff	d9dd2ad2-6e1b-4a38-bb03-d21ce242dbfa	{"inquiry": {"id": "c1eb5b04-3726-4d2b-98d2-38cb1f8675ff", "role": "admin", "user_id": "3f0b6c52-94d7-4e1a-8b35-c6a9d2e47f10", "conversation_id": "c8f9fb4a-8e49-4cc2-af59-12b32e33fd97"}, "request": {"end": {"last": "2024-12-31", "first": "2024-01-01"}, "into": null, "unit": "hectares", "cover": null, "sides": [], "start": {"last": "2023-12-31", "first": "2023-01-01"}, "aspect": "summary", "errand": null, "oldest": false, "region": {"id": "805aeb98-047a-5a53-9f5f-a0b20e7bb56a", "name": "Neem Grove"}, "target": "vegetation", "by_zone": false, "origins": {"dates": "text", "place": "text", "target": "text"}, "ranking": null, "analysis": "change", "direction": "decrease", "min_index": null, "scene_ids": [], "suggested": null, "threshold": null, "major_only": false, "narrowed_by": null, "min_patch_ha": null, "region_source": "text"}}
11	7fd71081-8ba0-4bed-bde0-aafa6eaf1b5f	plan.made	2027-01-05 17:58:29.487786+00	3f0b6c52-94d7-4e1a-8b35-c6a9d2e47f10	c8f9fb4a-8e49-4cc2-af59-12b32e33fd97	c1eb5b04-3726-4d2b-98d2-38cb1f8675ff	c467711a-eb48-4496-b0ea-aca992c6bd80	{"plan": {"notes": [], "sides": [], "models": [], "scenes": [{"id": "5c98ebfe-0773-524d-9773-950b2389035a", "acquired": "2023-09-01", "date_precision": "day"}, {"id": "e213e666-fbac-5e6c-b81e-b8fd7d1a36a5", "acquired": "2024-09-01", "date_precision": "day"}], "request": {"end": {"last": "2024-12-31", "first": "2024-01-01"}, "into": null, "unit": "hectares", "cover": null, "sides": [], "start": {"last": "2023-12-31", "first": "2023-01-01"}, "aspect": "summary", "errand": null, "oldest": false, "region": {"id": "805aeb98-047a-5a53-9f5f-a0b20e7bb56a", "name": "Neem Grove"}, "target": "vegetation", "by_zone": false, "origins": {"dates": "text", "place": "text", "target": "text"}, "ranking": null, "analysis": "change", "direction": "decrease", "min_index": null, "scene_ids": [], "suggested": null, "threshold": null, "major_only": false, "narrowed_by": null, "min_patch_ha": null, "region_source": "text"}, "left_out": [], "chosen_for": "season", "passed_over": [], "scenes_chosen": false}, "inquiry": {"id": "c1eb5b04-3726-4d2b-98d2-38cb1f8675ff", "role": "admin", "user_id": "3f0b6c52-94d7-4e1a-8b35-c6a9d2e47f10", "conversation_id": "c8f9fb4a-8e49-4cc2-af59-12b32e33fd97"}}
12	896c06d0-7ab0-49f5-9c0c-55b64729df72	step.planned	2027-01-05 17:58:29.586946+00	3f0b6c52-94d7-4e1a-8b35-c6a9d2e47f10	c8f9fb4a-8e49-4cc2-af59-12b32e33fd97	c1eb5b04-3726-4d2b-98d2-38cb1f8675ff	c467711a-eb48-4496-b0ea-aca992c6bd80	{"inquiry": {"id": "c1eb5b04-3726-4d2b-98d2-38cb1f8675ff", "role": "admin", "user_id": "3f0b6c52-94d7-4e1a-8b35-c6a9d2e47f10", "conversation_id": "c8f9fb4a-8e49-4cc2-af59-12b32e33fd97"}, "evidence_id": "d4b741ab-6f43-5976-8d51-7d054415acb3", "measurement": {"of": [], "models": [], "target": "vegetation", "counted": [], "analysis": "change", "min_index": 0.3, "region_id": "805aeb98-047a-5a53-9f5f-a0b20e7bb56a", "scene_ids": ["5c98ebfe-0773-524d-9773-950b2389035a", "e213e666-fbac-5e6c-b81e-b8fd7d1a36a5"], "threshold": 0.2, "min_patch_ha": 0.0, "method_version": 2}}
13	979b7e89-34ae-478b-b516-36cc0eed9fe8	evidence.measured	2027-01-05 17:58:34.137702+00	3f0b6c52-94d7-4e1a-8b35-c6a9d2e47f10	d4b741ab-6f43-5976-8d51-7d054415acb3	c1eb5b04-3726-4d2b-98d2-38cb1f8675ff	896c06d0-7ab0-49f5-9c0c-55b64729df72	{"inquiry": {"id": "c1eb5b04-3726-4d2b-98d2-38cb1f8675ff", "role": "admin", "user_id": "3f0b6c52-94d7-4e1a-8b35-c6a9d2e47f10", "conversation_id": "c8f9fb4a-8e49-4cc2-af59-12b32e33fd97"}, "evidence": {"id": "d4b741ab-6f43-5976-8d51-7d054415acb3", "kind": "change", "table": null, "trend": null, "bounds": [79.4987501, 17.9986529, 79.5014155, 18.0012033], "inputs": {"grid": {"crs": "EPSG:32644", "width": 28, "height": 28, "transform": [10.0, 0.0, 341060.0, 0.0, -10.0, 1990960.0], "resolution_m": 10.0}, "dates": ["2023-09-01", "2024-09-01"], "models": [], "measurement": {"of": [], "models": [], "target": "vegetation", "counted": [], "analysis": "change", "min_index": 0.3, "region_id": "805aeb98-047a-5a53-9f5f-a0b20e7bb56a", "scene_ids": ["5c98ebfe-0773-524d-9773-950b2389035a", "e213e666-fbac-5e6c-b81e-b8fd7d1a36a5"], "threshold": 0.2, "min_patch_ha": 0.0, "method_version": 2}}, "legend": [{"code": 3, "name": "decrease", "colour": [227, 66, 20, 235], "area_ha": 1.0, "patches": 1, "direction": "decrease"}, {"code": 4, "name": "increase", "colour": [20, 125, 220, 235], "area_ha": 0.0, "patches": 0, "direction": "increase"}], "method": "NDVI = (nir - red) / (nir + red). A pixel changed where NDVI moved by 0.2 or more, and its higher value is at least 0.3. Pixels with no data, reflectance of 0 or less, or detected cloud, shadow or snow on any date are left out. Patches are 4-connected, of any size. The grid is that of 2023-09-01 (EPSG:32644, 10 m), and bands on any other are resampled to it by nearest neighbour. A region selects pixels by their centre. Areas are on the ground.", "raster": "sha256/ec/ec5c741b8feb3ca2bff3a73e276c086290d4566db449224ada7d17e09e2e6dde", "objects": null, "patches": [{"label": "decrease", "area_ha": 1.0, "latitude": 18.00019694, "position": "centre", "direction": "decrease", "longitude": 79.49979726, "confidence": null}], "measures": {"valid_ha": 7.84, "region_ha": 7.84, "mean_after": 0.7107028, "decrease_ha": 1.0, "increase_ha": 0.0, "mean_before": 0.8, "valid_pixels": 784, "dropped_pixels": 0, "unseen_percent": 0.0, "decrease_east_ha": 0.0, "decrease_patches": 1, "decrease_percent": 12.75510204, "decrease_west_ha": 0.21, "increase_east_ha": 0.0, "increase_patches": 0, "increase_percent": 0.0, "increase_west_ha": 0.0, "decrease_north_ha": 0.21, "decrease_south_ha": 0.0, "increase_north_ha": 0.0, "increase_south_ha": 0.0, "decrease_centre_ha": 0.49, "increase_centre_ha": 0.0, "decrease_largest_ha": 1.0, "increase_largest_ha": 0.0, "decrease_north_east_ha": 0.0, "decrease_north_west_ha": 0.09, "decrease_south_east_ha": 0.0, "decrease_south_west_ha": 0.0, "increase_north_east_ha": 0.0, "increase_north_west_ha": 0.0, "increase_south_east_ha": 0.0, "increase_south_west_ha": 0.0}, "warnings": ["There is no cloud band for 2023-09-01 or 2024-09-01, so clouds were not checked."], "comparison": null}}
14	c4463772-3edc-44d0-83e2-2839e4d1cc72	plan.finished	2027-01-05 17:58:36.142807+00	3f0b6c52-94d7-4e1a-8b35-c6a9d2e47f10	c8f9fb4a-8e49-4cc2-af59-12b32e33fd97	c1eb5b04-3726-4d2b-98d2-38cb1f8675ff	979b7e89-34ae-478b-b516-36cc0eed9fe8	{"plan": {"notes": [], "sides": [], "models": [], "scenes": [{"id": "5c98ebfe-0773-524d-9773-950b2389035a", "acquired": "2023-09-01", "date_precision": "day"}, {"id": "e213e666-fbac-5e6c-b81e-b8fd7d1a36a5", "acquired": "2024-09-01", "date_precision": "day"}], "request": {"end": {"last": "2024-12-31", "first": "2024-01-01"}, "into": null, "unit": "hectares", "cover": null, "sides": [], "start": {"last": "2023-12-31", "first": "2023-01-01"}, "aspect": "summary", "errand": null, "oldest": false, "region": {"id": "805aeb98-047a-5a53-9f5f-a0b20e7bb56a", "name": "Neem Grove"}, "target": "vegetation", "by_zone": false, "origins": {"dates": "text", "place": "text", "target": "text"}, "ranking": null, "analysis": "change", "direction": "decrease", "min_index": null, "scene_ids": [], "suggested": null, "threshold": null, "major_only": false, "narrowed_by": null, "min_patch_ha": null, "region_source": "text"}, "left_out": [], "chosen_for": "season", "passed_over": [], "scenes_chosen": false}, "inquiry": {"id": "c1eb5b04-3726-4d2b-98d2-38cb1f8675ff", "role": "admin", "user_id": "3f0b6c52-94d7-4e1a-8b35-c6a9d2e47f10", "conversation_id": "c8f9fb4a-8e49-4cc2-af59-12b32e33fd97"}, "evidence_ids": ["d4b741ab-6f43-5976-8d51-7d054415acb3"]}
17	8012bdab-3697-414e-9add-e7a5ae80a4db	context.noted	2027-01-05 17:58:38.214571+00	3f0b6c52-94d7-4e1a-8b35-c6a9d2e47f10	3f0b6c52-94d7-4e1a-8b35-c6a9d2e47f10	c1eb5b04-3726-4d2b-98d2-38cb1f8675ff	e3d8b78e-ee9e-464c-996e-a06483b73475	{"note": {"id": "5f9f0ae8-527d-58bf-99f2-513ae65b2fe6", "task": {"region": {"id": "805aeb98-047a-5a53-9f5f-a0b20e7bb56a", "name": "Neem Grove"}, "target": "vegetation", "analysis": "change", "direction": "decrease"}, "unit": null, "followed": null, "major_ha": null, "noted_at": "2027-01-05T17:58:21.048116Z"}, "user_id": "3f0b6c52-94d7-4e1a-8b35-c6a9d2e47f10"}
29	34f240d1-5881-4127-bbc5-dc33ab908e65	outcomes.reported	2027-01-05 17:58:48.310473+00	3f0b6c52-94d7-4e1a-8b35-c6a9d2e47f10	24c00093-1d22-4d63-9008-53536b5db81a	06a7bfc0-6080-40c3-aa5e-5c212dd55695	06a7bfc0-6080-40c3-aa5e-5c212dd55695	{"made_at": null, "plot_id": "24c00093-1d22-4d63-9008-53536b5db81a", "treatments": [{"id": "d3dde73a-a41a-49d3-9e87-6d8c66ec7e10", "cost": "850", "dose": "", "cause": null, "ask_on": null, "target": {"said": "whitefly", "pests": ["whitefly"]}, "outcome": "failed", "plot_id": "24c00093-1d22-4d63-9008-53536b5db81a", "product": {"said": "imidacloprid", "contents": {"brand": "", "actives": ["imidacloprid"], "unknown": [], "formulation": ""}}, "applied_on": "2026-12-24", "cause_said": ""}]}
31	654b801a-54ab-479f-a0de-507bf736fe51	turn.asked	2027-01-05 17:58:51.896435+00	3f0b6c52-94d7-4e1a-8b35-c6a9d2e47f10	c8f9fb4a-8e49-4cc2-af59-12b32e33fd97	ed5b72b1-b092-4748-8b18-301b0c09bcca	2d1fe16d-28de-4ddb-96c0-255d43763e52	{"inquiry": {"id": "ed5b72b1-b092-4748-8b18-301b0c09bcca", "role": "admin", "user_id": "3f0b6c52-94d7-4e1a-8b35-c6a9d2e47f10", "conversation_id": "c8f9fb4a-8e49-4cc2-af59-12b32e33fd97"}, "utterance": {"text": "Is thiamethoxam OK for whitefly?", "plot_id": "24c00093-1d22-4d63-9008-53536b5db81a", "language": null, "region_id": null, "correction": null, "just_selected": false}}
32	0606f0c8-8f13-4ce8-8ff9-5135b2cd1e82	turn.started	2027-01-05 17:58:52.095848+00	3f0b6c52-94d7-4e1a-8b35-c6a9d2e47f10	c8f9fb4a-8e49-4cc2-af59-12b32e33fd97	ed5b72b1-b092-4748-8b18-301b0c09bcca	2d1fe16d-28de-4ddb-96c0-255d43763e52	{"inquiry": {"id": "ed5b72b1-b092-4748-8b18-301b0c09bcca", "role": "admin", "user_id": "3f0b6c52-94d7-4e1a-8b35-c6a9d2e47f10", "conversation_id": "c8f9fb4a-8e49-4cc2-af59-12b32e33fd97"}, "utterance": {"text": "Is thiamethoxam OK for whitefly?", "plot_id": "24c00093-1d22-4d63-9008-53536b5db81a", "language": null, "region_id": null, "correction": null, "just_selected": false}}
43	1b607cf9-2710-45bb-bc70-b92c3db76bda	research.planned	2027-01-05 17:59:09.627547+00	3f0b6c52-94d7-4e1a-8b35-c6a9d2e47f10	b183e3cb-5fd4-4c65-a924-cf7c3ee28560	b183e3cb-5fd4-4c65-a924-cf7c3ee28560	fa8154ba-6563-4ac8-9ce9-fba28303fd97	{"inquiry": {"id": "b183e3cb-5fd4-4c65-a924-cf7c3ee28560", "role": "admin", "user_id": "3f0b6c52-94d7-4e1a-8b35-c6a9d2e47f10", "conversation_id": null}, "request": {"side": null, "urls": [], "as_of": "2021-03-02", "topic": "quince prices", "budget": "low", "schedule_id": null, "stored_only": false}}
50	67f876a2-79d2-4431-8c04-863e435ee335	market_plan.finished	2027-01-05 17:59:25.621594+00	3f0b6c52-94d7-4e1a-8b35-c6a9d2e47f10	b183e3cb-5fd4-4c65-a924-cf7c3ee28560	b183e3cb-5fd4-4c65-a924-cf7c3ee28560	3a55d337-b732-4810-9191-f70cca7f78db	{"result": {"run_id": "b183e3cb-5fd4-4c65-a924-cf7c3ee28560", "refusal": "", "watched": [], "unlisted": 0, "record_id": null, "reversals": [], "belief_ids": [], "still_watched": []}, "inquiry": {"id": "b183e3cb-5fd4-4c65-a924-cf7c3ee28560", "role": "admin", "user_id": "3f0b6c52-94d7-4e1a-8b35-c6a9d2e47f10", "conversation_id": null}, "request": {"note": "", "side": null, "task": "research", "times": {"end": null, "start": null, "yearless": false, "believed_then": false}, "topic": "quince prices", "budget": "low", "follows": null, "every_hours": 168, "every_market": false, "whole_record": false, "topic_assumed": false}}
15	add56cd2-36e5-4309-b667-4491652f1e63	answer.written	2027-01-05 17:58:36.581452+00	3f0b6c52-94d7-4e1a-8b35-c6a9d2e47f10	c8f9fb4a-8e49-4cc2-af59-12b32e33fd97	c1eb5b04-3726-4d2b-98d2-38cb1f8675ff	c4463772-3edc-44d0-83e2-2839e4d1cc72	{"answer": {"text": "In Neem Grove, between 1 September 2023 and 1 September 2024, vegetation decreased on 1 ha (12.76% of the 7.84 ha seen), in 1 patch. It is in the centre, at 18.0002° N, 79.4998° E.\\n\\nMean NDVI went from 0.80 to 0.71.\\n\\nI counted pixels whose NDVI fell by 0.2 or more and was at least 0.3 on the higher date. Felling, harvest, fire and drought all look like a decrease. There is no cloud band for 2023-09-01 or 2024-09-01, so clouds were not checked.", "status": "answered", "options": [], "evidence_ids": ["d4b741ab-6f43-5976-8d51-7d054415acb3"], "interpretation": {"plot": null, "task": null, "unit": "hectares", "dates": ["2023-09-01", "2024-09-01"], "topic": null, "region": {"id": "805aeb98-047a-5a53-9f5f-a0b20e7bb56a", "name": "Neem Grove"}, "target": "vegetation", "origins": {"dates": "text", "place": "text", "target": "text"}, "analysis": "change", "language": null, "assistant": "imagery", "direction": "decrease", "scene_ids": ["5c98ebfe-0773-524d-9773-950b2389035a", "e213e666-fbac-5e6c-b81e-b8fd7d1a36a5"]}}, "inquiry": {"id": "c1eb5b04-3726-4d2b-98d2-38cb1f8675ff", "role": "admin", "user_id": "3f0b6c52-94d7-4e1a-8b35-c6a9d2e47f10", "conversation_id": "c8f9fb4a-8e49-4cc2-af59-12b32e33fd97"}}
16	e3d8b78e-ee9e-464c-996e-a06483b73475	inquiry.ended	2027-01-05 17:58:37.273326+00	3f0b6c52-94d7-4e1a-8b35-c6a9d2e47f10	c8f9fb4a-8e49-4cc2-af59-12b32e33fd97	c1eb5b04-3726-4d2b-98d2-38cb1f8675ff	add56cd2-36e5-4309-b667-4491652f1e63	{"answer": {"text": "In Neem Grove, between 1 September 2023 and 1 September 2024, vegetation decreased on 1 ha (12.76% of the 7.84 ha seen), in 1 patch. It is in the centre, at 18.0002° N, 79.4998° E.\\n\\nMean NDVI went from 0.80 to 0.71.\\n\\nI counted pixels whose NDVI fell by 0.2 or more and was at least 0.3 on the higher date. Felling, harvest, fire and drought all look like a decrease. There is no cloud band for 2023-09-01 or 2024-09-01, so clouds were not checked.", "status": "answered", "options": [], "evidence_ids": ["d4b741ab-6f43-5976-8d51-7d054415acb3"], "interpretation": {"plot": null, "task": null, "unit": "hectares", "dates": ["2023-09-01", "2024-09-01"], "topic": null, "region": {"id": "805aeb98-047a-5a53-9f5f-a0b20e7bb56a", "name": "Neem Grove"}, "target": "vegetation", "origins": {"dates": "text", "place": "text", "target": "text"}, "analysis": "change", "language": null, "assistant": "imagery", "direction": "decrease", "scene_ids": ["5c98ebfe-0773-524d-9773-950b2389035a", "e213e666-fbac-5e6c-b81e-b8fd7d1a36a5"]}}, "inquiry": {"id": "c1eb5b04-3726-4d2b-98d2-38cb1f8675ff", "role": "admin", "user_id": "3f0b6c52-94d7-4e1a-8b35-c6a9d2e47f10", "conversation_id": "c8f9fb4a-8e49-4cc2-af59-12b32e33fd97"}}
18	12d574d4-eea8-44a2-96a2-03316a118959	turn.asked	2027-01-05 17:58:38.625433+00	3f0b6c52-94d7-4e1a-8b35-c6a9d2e47f10	c8f9fb4a-8e49-4cc2-af59-12b32e33fd97	d0848b58-220a-4d71-914f-274dd77fa523	db82a23d-8559-43af-9575-3b5e098cf2ee	{"inquiry": {"id": "d0848b58-220a-4d71-914f-274dd77fa523", "role": "admin", "user_id": "3f0b6c52-94d7-4e1a-8b35-c6a9d2e47f10", "conversation_id": "c8f9fb4a-8e49-4cc2-af59-12b32e33fd97"}, "utterance": {"text": "Always use acres", "plot_id": null, "language": null, "region_id": null, "correction": null, "just_selected": false}}
19	c6fccf01-1fd2-4c0f-8796-477ef736b80f	turn.started	2027-01-05 17:58:38.700071+00	3f0b6c52-94d7-4e1a-8b35-c6a9d2e47f10	c8f9fb4a-8e49-4cc2-af59-12b32e33fd97	d0848b58-220a-4d71-914f-274dd77fa523	db82a23d-8559-43af-9575-3b5e098cf2ee	{"inquiry": {"id": "d0848b58-220a-4d71-914f-274dd77fa523", "role": "admin", "user_id": "3f0b6c52-94d7-4e1a-8b35-c6a9d2e47f10", "conversation_id": "c8f9fb4a-8e49-4cc2-af59-12b32e33fd97"}, "utterance": {"text": "Always use acres", "plot_id": null, "language": null, "region_id": null, "correction": null, "just_selected": false}}
20	c939014c-efde-4e18-8baf-e37a190128ab	focus.moved	2027-01-05 17:58:41.148557+00	3f0b6c52-94d7-4e1a-8b35-c6a9d2e47f10	c8f9fb4a-8e49-4cc2-af59-12b32e33fd97	d0848b58-220a-4d71-914f-274dd77fa523	c6fccf01-1fd2-4c0f-8796-477ef736b80f	{"focus": {"unit": null, "places": [{"id": "805aeb98-047a-5a53-9f5f-a0b20e7bb56a", "name": "Neem Grove"}], "visits": [{"request": {"end": {"last": "2024-12-31", "first": "2024-01-01"}, "into": null, "unit": "hectares", "cover": null, "sides": [], "start": {"last": "2023-12-31", "first": "2023-01-01"}, "aspect": "summary", "errand": null, "oldest": false, "region": {"id": "805aeb98-047a-5a53-9f5f-a0b20e7bb56a", "name": "Neem Grove"}, "target": "vegetation", "by_zone": false, "origins": {"dates": null, "place": null, "target": null}, "ranking": null, "analysis": "change", "direction": "decrease", "min_index": null, "scene_ids": [], "suggested": null, "threshold": null, "major_only": false, "narrowed_by": null, "min_patch_ha": null, "region_source": "text"}, "inquiry_id": "c1eb5b04-3726-4d2b-98d2-38cb1f8675ff"}], "question": null, "mentioned": null, "selection": null}, "inquiry": {"id": "d0848b58-220a-4d71-914f-274dd77fa523", "role": "admin", "user_id": "3f0b6c52-94d7-4e1a-8b35-c6a9d2e47f10", "conversation_id": "c8f9fb4a-8e49-4cc2-af59-12b32e33fd97"}}
21	aef95597-9367-4418-8c21-050a8447d1ae	preference.stated	2027-01-05 17:58:41.315894+00	3f0b6c52-94d7-4e1a-8b35-c6a9d2e47f10	3f0b6c52-94d7-4e1a-8b35-c6a9d2e47f10	d0848b58-220a-4d71-914f-274dd77fa523	c6fccf01-1fd2-4c0f-8796-477ef736b80f	{"unit": "acres", "inquiry": {"id": "d0848b58-220a-4d71-914f-274dd77fa523", "role": "admin", "user_id": "3f0b6c52-94d7-4e1a-8b35-c6a9d2e47f10", "conversation_id": "c8f9fb4a-8e49-4cc2-af59-12b32e33fd97"}, "major_ha": null, "in_passing": false, "usual_place": null}
25	7be1926c-bb62-4356-8419-d2fdc7391272	plot.added	2027-01-05 17:58:45.868632+00	3f0b6c52-94d7-4e1a-8b35-c6a9d2e47f10	24c00093-1d22-4d63-9008-53536b5db81a	e6882e20-ed56-4ed1-870b-c6d04161798e	e6882e20-ed56-4ed1-870b-c6d04161798e	{"plot": {"id": "24c00093-1d22-4d63-9008-53536b5db81a", "name": "The \\"tank\\" plot \\\\ खेत", "outline": "", "seasons": [{"id": "81f9d7f2-358c-4480-b2b5-f02f67289ed1", "crop": "cotton", "sown_on": null, "harvest_on": null}], "location": null, "owner_id": "3f0b6c52-94d7-4e1a-8b35-c6a9d2e47f10", "area_acres": 2.5, "village_id": "6ac5de6e-d0ca-4e9d-8474-6a2be27392cd"}, "plot_id": "24c00093-1d22-4d63-9008-53536b5db81a"}
26	b8255183-e24a-4731-ba37-12639e5f3f38	village.added	2027-01-05 17:58:46.396551+00	3f0b6c52-94d7-4e1a-8b35-c6a9d2e47f10	6ac5de6e-d0ca-4e9d-8474-6a2be27392cd	e6882e20-ed56-4ed1-870b-c6d04161798e	e6882e20-ed56-4ed1-870b-c6d04161798e	{"village": {"id": "6ac5de6e-d0ca-4e9d-8474-6a2be27392cd", "name": "కొండాపూర్", "aliases": [], "location": null}}
28	e3088cf3-60a6-4f03-a80f-f7ed79b37997	timer.set	2027-01-05 17:58:48.167005+00	3f0b6c52-94d7-4e1a-8b35-c6a9d2e47f10	24c00093-1d22-4d63-9008-53536b5db81a	2919d7ea-1e6f-45d9-9e81-4ac8fd989820	9f257e49-f201-4c5c-bbe7-b88fa4457b48	{"day": "2026-12-31", "plot_id": "24c00093-1d22-4d63-9008-53536b5db81a"}
30	af826510-da51-4c95-8958-33c3e52e97b3	timer.set	2027-01-05 17:58:50.258907+00	\N	24c00093-1d22-4d63-9008-53536b5db81a	8d28f00b-297e-41a2-9c90-948544bd7b65	8d28f00b-297e-41a2-9c90-948544bd7b65	{"day": null, "plot_id": "24c00093-1d22-4d63-9008-53536b5db81a"}
33	1575c5b8-8633-4729-83a3-295e8f20bf50	farm_focus.moved	2027-01-05 17:58:55.747307+00	3f0b6c52-94d7-4e1a-8b35-c6a9d2e47f10	c8f9fb4a-8e49-4cc2-af59-12b32e33fd97	ed5b72b1-b092-4748-8b18-301b0c09bcca	0606f0c8-8f13-4ce8-8ff9-5135b2cd1e82	{"told": [], "focus": {"last": {"day": null, "did": null, "crop": "", "dose": "", "plot": {"id": "24c00093-1d22-4d63-9008-53536b5db81a", "name": "The \\"tank\\" plot \\\\ खेत"}, "task": "check", "text": "", "cause": "", "place": "", "amount": null, "others": [], "period": null, "target": {"said": "whitefly", "pests": ["whitefly"]}, "outcome": null, "product": {"said": "thiamethoxam", "contents": {"brand": "", "actives": ["thiamethoxam"], "unknown": [], "formulation": ""}}, "subject": null, "village": "", "area_acres": null, "harvest_on": null, "plot_origin": null}, "plot": {"id": "24c00093-1d22-4d63-9008-53536b5db81a", "name": "The \\"tank\\" plot \\\\ खेत"}, "active": true, "target": {"said": "whitefly", "pests": ["whitefly"]}, "greeted": [], "pending": null, "language": "en", "selection": "24c00093-1d22-4d63-9008-53536b5db81a"}, "inquiry": {"id": "ed5b72b1-b092-4748-8b18-301b0c09bcca", "role": "admin", "user_id": "3f0b6c52-94d7-4e1a-8b35-c6a9d2e47f10", "conversation_id": "c8f9fb4a-8e49-4cc2-af59-12b32e33fd97"}}
22	bbaa32ef-aad2-4228-9c39-b141585d7401	answer.written	2027-01-05 17:58:41.83528+00	3f0b6c52-94d7-4e1a-8b35-c6a9d2e47f10	c8f9fb4a-8e49-4cc2-af59-12b32e33fd97	d0848b58-220a-4d71-914f-274dd77fa523	aef95597-9367-4418-8c21-050a8447d1ae	{"answer": {"text": "From now on I will give areas in acres.", "status": "answered", "options": [], "evidence_ids": [], "interpretation": null}, "inquiry": {"id": "d0848b58-220a-4d71-914f-274dd77fa523", "role": "admin", "user_id": "3f0b6c52-94d7-4e1a-8b35-c6a9d2e47f10", "conversation_id": "c8f9fb4a-8e49-4cc2-af59-12b32e33fd97"}}
23	187454c0-413f-415d-a513-0bc6b3a4bbec	context.noted	2027-01-05 17:58:42.328831+00	3f0b6c52-94d7-4e1a-8b35-c6a9d2e47f10	3f0b6c52-94d7-4e1a-8b35-c6a9d2e47f10	d0848b58-220a-4d71-914f-274dd77fa523	aef95597-9367-4418-8c21-050a8447d1ae	{"note": {"id": "95e1858e-0a6e-5088-ac21-afa28fe3b612", "task": null, "unit": "acres", "followed": null, "major_ha": null, "noted_at": "2027-01-05T17:58:42.328572Z"}, "user_id": "3f0b6c52-94d7-4e1a-8b35-c6a9d2e47f10"}
35	0ba505de-c649-4416-94f4-37426c3e0229	spray.judged	2027-01-05 17:59:03.034117+00	3f0b6c52-94d7-4e1a-8b35-c6a9d2e47f10	24c00093-1d22-4d63-9008-53536b5db81a	1b290b65-2393-5dad-9cfe-46de39982a75	df6e9b56-8d55-4bd0-935b-c80813ffe428	{"plot_id": "24c00093-1d22-4d63-9008-53536b5db81a", "judgement": {"id": "ac754e42-5aa5-4017-9c36-84eaa9978fd5", "day": "2027-01-05", "crop": "cotton", "dose": null, "lore": [], "price": null, "groups": ["IRAC 4A"], "target": {"said": "whitefly", "pests": ["whitefly"]}, "window": {"end": null, "start": null, "doubts": [], "quality": "unknown", "unknown_because": "no_location"}, "plot_id": "24c00093-1d22-4d63-9008-53536b5db81a", "product": {"said": "thiamethoxam", "contents": {"brand": "", "actives": ["thiamethoxam"], "unknown": [], "formulation": ""}}, "reasons": [{"days": ["2026-12-24"], "pest": "whitefly", "rule": "failed_here", "said": "", "group": "IRAC 4A", "times": 1, "active": "thiamethoxam", "causes": [], "owners": 0, "source": "", "verdict": "block", "harvest_on": null, "other_pest": "", "waiting_days": null, "earlier_group": "", "treatment_ids": ["d3dde73a-a41a-49d3-9e87-6d8c66ec7e10"], "earlier_actives": ["imidacloprid"]}], "verdict": "block", "harms_bees": true, "alternatives": [{"cost": "750", "dose": null, "groups": [], "actives": [], "product": "yellow sticky traps", "harms_bees": false, "worked_here": 0, "waiting_days": null, "cost_is_per_acre": false, "worked_for_neighbours": 0}, {"cost": "1120", "dose": null, "groups": ["IRAC UNE"], "actives": ["neem oil"], "product": "neem oil", "harms_bees": false, "worked_here": 0, "waiting_days": null, "cost_is_per_acre": false, "worked_for_neighbours": 0}, {"cost": "720", "dose": {"unit": "ml", "per_acre": 200.0, "per_tank": 15.0, "formulation": "10 EC", "tank_litres": 15.0, "water_litres_per_acre": 200.0}, "groups": ["IRAC 7C"], "actives": ["pyriproxyfen"], "product": "pyriproxyfen", "harms_bees": false, "worked_here": 0, "waiting_days": 50, "cost_is_per_acre": false, "worked_for_neighbours": 0}, {"cost": "2720", "dose": {"unit": "ml", "per_acre": 240.0, "per_tank": 18.0, "formulation": "22.9 SC", "tank_litres": 15.0, "water_litres_per_acre": 200.0}, "groups": ["IRAC 23"], "actives": ["spiromesifen"], "product": "spiromesifen", "harms_bees": false, "worked_here": 0, "waiting_days": 10, "cost_is_per_acre": false, "worked_for_neighbours": 0}, {"cost": "650", "dose": {"unit": "ml", "per_acre": 400.0, "per_tank": 30.0, "formulation": "25 SC", "tank_litres": 15.0, "water_litres_per_acre": 200.0}, "groups": ["IRAC 16"], "actives": ["buprofezin"], "product": "buprofezin", "harms_bees": false, "worked_here": 0, "waiting_days": 20, "cost_is_per_acre": false, "worked_for_neighbours": 0}], "waiting_days": null, "memory_missing": false, "catalogue_version": "3589c592f242"}}
37	65beeeda-016f-48c7-984d-1d4e1ea80dc7	farm_plan.finished	2027-01-05 17:59:04.224248+00	3f0b6c52-94d7-4e1a-8b35-c6a9d2e47f10	c8f9fb4a-8e49-4cc2-af59-12b32e33fd97	ed5b72b1-b092-4748-8b18-301b0c09bcca	df6e9b56-8d55-4bd0-935b-c80813ffe428	{"first": null, "result": {"plot": null, "belief": null, "review": null, "saving": null, "totals": {"saved": "0", "spent": "850", "bought": "0", "wasted": "850", "provisional": "0"}, "unseen": null, "window": null, "refusal": "", "cross_id": null, "treatment": null, "judgement_id": "ac754e42-5aa5-4017-9c36-84eaa9978fd5", "track_record": null}, "inquiry": {"id": "ed5b72b1-b092-4748-8b18-301b0c09bcca", "role": "admin", "user_id": "3f0b6c52-94d7-4e1a-8b35-c6a9d2e47f10", "conversation_id": "c8f9fb4a-8e49-4cc2-af59-12b32e33fd97"}, "request": {"day": null, "did": null, "crop": "", "dose": "", "plot": {"id": "24c00093-1d22-4d63-9008-53536b5db81a", "name": "The \\"tank\\" plot \\\\ खेत"}, "task": "check", "text": "", "cause": "", "place": "", "amount": null, "others": [], "period": null, "target": {"said": "whitefly", "pests": ["whitefly"]}, "outcome": null, "product": {"said": "thiamethoxam", "contents": {"brand": "", "actives": ["thiamethoxam"], "unknown": [], "formulation": ""}}, "subject": null, "village": "", "area_acres": null, "harvest_on": null, "plot_origin": "selection"}, "greeting": null, "language": "en"}
24	8bbae121-7e7a-4cb4-8df1-e98a7b5ac738	inquiry.ended	2027-01-05 17:58:42.635593+00	3f0b6c52-94d7-4e1a-8b35-c6a9d2e47f10	c8f9fb4a-8e49-4cc2-af59-12b32e33fd97	d0848b58-220a-4d71-914f-274dd77fa523	bbaa32ef-aad2-4228-9c39-b141585d7401	{"answer": {"text": "From now on I will give areas in acres.", "status": "answered", "options": [], "evidence_ids": [], "interpretation": null}, "inquiry": {"id": "d0848b58-220a-4d71-914f-274dd77fa523", "role": "admin", "user_id": "3f0b6c52-94d7-4e1a-8b35-c6a9d2e47f10", "conversation_id": "c8f9fb4a-8e49-4cc2-af59-12b32e33fd97"}}
27	9f257e49-f201-4c5c-bbe7-b88fa4457b48	treatments.recorded	2027-01-05 17:58:47.601222+00	3f0b6c52-94d7-4e1a-8b35-c6a9d2e47f10	24c00093-1d22-4d63-9008-53536b5db81a	2919d7ea-1e6f-45d9-9e81-4ac8fd989820	2919d7ea-1e6f-45d9-9e81-4ac8fd989820	{"plot_id": "24c00093-1d22-4d63-9008-53536b5db81a", "treatments": [{"id": "d3dde73a-a41a-49d3-9e87-6d8c66ec7e10", "cost": "850", "dose": "", "cause": null, "ask_on": "2026-12-31", "target": {"said": "whitefly", "pests": ["whitefly"]}, "outcome": null, "plot_id": "24c00093-1d22-4d63-9008-53536b5db81a", "product": {"said": "imidacloprid", "contents": {"brand": "", "actives": ["imidacloprid"], "unknown": [], "formulation": ""}}, "applied_on": "2026-12-24", "cause_said": ""}]}
38	0441bc04-42c5-4314-a0dc-b06ffc44ab03	answer.written	2027-01-05 17:59:04.982446+00	3f0b6c52-94d7-4e1a-8b35-c6a9d2e47f10	c8f9fb4a-8e49-4cc2-af59-12b32e33fd97	ed5b72b1-b092-4748-8b18-301b0c09bcca	65beeeda-016f-48c7-984d-1d4e1ea80dc7	{"answer": {"text": "Do not buy or spray thiamethoxam for whitefly on The \\"tank\\" plot \\\\ खेत (cotton). Thiamethoxam is in the same group, IRAC 4A, as imidacloprid. Imidacloprid, sprayed on 24 December 2026, failed against whitefly on this plot. Another brand of it is likely to fail too.\\n\\nThese suit instead:\\n- Yellow sticky traps: about ₹750 for this plot.\\n- Neem oil (IRAC UNE): about ₹1,120 for this plot.\\n- Pyriproxyfen (IRAC 7C): about ₹720 for this plot. If the pack says 10 EC, use 200 ml an acre. That is 15 ml in each 15-litre tank. Wait 50 days before harvest.\\n- Spiromesifen (IRAC 23): about ₹2,720 for this plot. If the pack says 22.9 SC, use 240 ml an acre. That is 18 ml in each 15-litre tank. Wait 10 days before harvest.\\n- Buprofezin (IRAC 16): about ₹650 for this plot. If the pack says 25 SC, use 400 ml an acre. That is 30 ml in each 15-litre tank. Wait 20 days before harvest.\\n\\nChoose one of these sprays, and do not mix them. Wear gloves, a mask, goggles, long sleeves and shoes to mix and spray. See the label for how long to wait before harvest. If the pack's label says otherwise, follow the label.\\n\\nThe next good time to spray is unknown, because I do not have this village's location.\\n\\n₹850 has been wasted so far on sprays that failed.", "status": "answered", "options": [], "evidence_ids": ["ac754e42-5aa5-4017-9c36-84eaa9978fd5"], "interpretation": {"plot": {"id": "24c00093-1d22-4d63-9008-53536b5db81a", "name": "The \\"tank\\" plot \\\\ खेत"}, "task": "check", "unit": null, "dates": [], "topic": null, "region": null, "target": null, "origins": {"dates": null, "place": "selection", "target": null}, "analysis": null, "language": "en", "assistant": "plots", "direction": null, "scene_ids": []}}, "inquiry": {"id": "ed5b72b1-b092-4748-8b18-301b0c09bcca", "role": "admin", "user_id": "3f0b6c52-94d7-4e1a-8b35-c6a9d2e47f10", "conversation_id": "c8f9fb4a-8e49-4cc2-af59-12b32e33fd97"}}
51	fc1c5e7e-277c-4c90-aa8a-cbff590c2abd	answer.written	2027-01-05 17:59:27.56043+00	3f0b6c52-94d7-4e1a-8b35-c6a9d2e47f10	b183e3cb-5fd4-4c65-a924-cf7c3ee28560	b183e3cb-5fd4-4c65-a924-cf7c3ee28560	67f876a2-79d2-4431-8c04-863e435ee335	{"answer": {"text": "The outlook for quince prices is rising, with low confidence (41%). Buyers: cover near-term needs now, or fix a price ahead. Sellers: sell in stages, and hold back what keeps. Commit little until more reports agree. This rests on 1 independent source, the newest of 1 March 2021: “Wholesale quince prices jumped 18% over the past week, dealers said, after storms closed the main road to the port.” (The Example Courier, 1 March 2021).\\n\\nThis is a new belief.\\n\\nThe critic passed the call on quince prices, and lowered its confidence from 48% to 41%. The sourcing is thin: a single independent source. There is a gap in the sources, as “The web” could not be reached or read. No price series is stored to check it against.\\n\\nI pooled all places, and used only what was published by 2 March 2021.\\n\\nMissing:\\n- The web: Fieldnote is offline, so no outside search or feed was asked.", "status": "answered", "options": [], "evidence_ids": ["ed5600cf-bd3d-5ab7-9524-4cc8f6f45ad3"], "interpretation": {"plot": null, "task": "research", "unit": null, "dates": [], "topic": "quince prices", "region": null, "target": null, "origins": {"dates": null, "place": null, "target": null}, "analysis": null, "language": null, "assistant": "markets", "direction": null, "scene_ids": []}}, "inquiry": {"id": "b183e3cb-5fd4-4c65-a924-cf7c3ee28560", "role": "admin", "user_id": "3f0b6c52-94d7-4e1a-8b35-c6a9d2e47f10", "conversation_id": null}}
34	df6e9b56-8d55-4bd0-935b-c80813ffe428	farm_turn.understood	2027-01-05 17:58:55.801612+00	3f0b6c52-94d7-4e1a-8b35-c6a9d2e47f10	c8f9fb4a-8e49-4cc2-af59-12b32e33fd97	ed5b72b1-b092-4748-8b18-301b0c09bcca	0606f0c8-8f13-4ce8-8ff9-5135b2cd1e82	{"first": null, "inquiry": {"id": "ed5b72b1-b092-4748-8b18-301b0c09bcca", "role": "admin", "user_id": "3f0b6c52-94d7-4e1a-8b35-c6a9d2e47f10", "conversation_id": "c8f9fb4a-8e49-4cc2-af59-12b32e33fd97"}, "request": {"day": null, "did": null, "crop": "", "dose": "", "plot": {"id": "24c00093-1d22-4d63-9008-53536b5db81a", "name": "The \\"tank\\" plot \\\\ खेत"}, "task": "check", "text": "", "cause": "", "place": "", "amount": null, "others": [], "period": null, "target": {"said": "whitefly", "pests": ["whitefly"]}, "outcome": null, "product": {"said": "thiamethoxam", "contents": {"brand": "", "actives": ["thiamethoxam"], "unknown": [], "formulation": ""}}, "subject": null, "village": "", "area_acres": null, "harvest_on": null, "plot_origin": "selection"}, "greeting": null, "language": "en"}
36	fff0b3bb-1fe0-4939-a398-2425685750cb	timer.set	2027-01-05 17:59:03.696034+00	3f0b6c52-94d7-4e1a-8b35-c6a9d2e47f10	24c00093-1d22-4d63-9008-53536b5db81a	1b290b65-2393-5dad-9cfe-46de39982a75	0ba505de-c649-4416-94f4-37426c3e0229	{"day": "2027-01-08", "plot_id": "24c00093-1d22-4d63-9008-53536b5db81a"}
52	6dc3cd6d-2383-4e00-b2fd-bcf5c4f1c725	inquiry.ended	2027-01-05 17:59:28.056846+00	3f0b6c52-94d7-4e1a-8b35-c6a9d2e47f10	b183e3cb-5fd4-4c65-a924-cf7c3ee28560	b183e3cb-5fd4-4c65-a924-cf7c3ee28560	fc1c5e7e-277c-4c90-aa8a-cbff590c2abd	{"answer": {"text": "The outlook for quince prices is rising, with low confidence (41%). Buyers: cover near-term needs now, or fix a price ahead. Sellers: sell in stages, and hold back what keeps. Commit little until more reports agree. This rests on 1 independent source, the newest of 1 March 2021: “Wholesale quince prices jumped 18% over the past week, dealers said, after storms closed the main road to the port.” (The Example Courier, 1 March 2021).\\n\\nThis is a new belief.\\n\\nThe critic passed the call on quince prices, and lowered its confidence from 48% to 41%. The sourcing is thin: a single independent source. There is a gap in the sources, as “The web” could not be reached or read. No price series is stored to check it against.\\n\\nI pooled all places, and used only what was published by 2 March 2021.\\n\\nMissing:\\n- The web: Fieldnote is offline, so no outside search or feed was asked.", "status": "answered", "options": [], "evidence_ids": ["ed5600cf-bd3d-5ab7-9524-4cc8f6f45ad3"], "interpretation": {"plot": null, "task": "research", "unit": null, "dates": [], "topic": "quince prices", "region": null, "target": null, "origins": {"dates": null, "place": null, "target": null}, "analysis": null, "language": null, "assistant": "markets", "direction": null, "scene_ids": []}}, "inquiry": {"id": "b183e3cb-5fd4-4c65-a924-cf7c3ee28560", "role": "admin", "user_id": "3f0b6c52-94d7-4e1a-8b35-c6a9d2e47f10", "conversation_id": null}}
39	1814a89e-24dc-4027-b4a9-98f0e696db3d	inquiry.ended	2027-01-05 17:59:05.415239+00	3f0b6c52-94d7-4e1a-8b35-c6a9d2e47f10	c8f9fb4a-8e49-4cc2-af59-12b32e33fd97	ed5b72b1-b092-4748-8b18-301b0c09bcca	0441bc04-42c5-4314-a0dc-b06ffc44ab03	{"answer": {"text": "Do not buy or spray thiamethoxam for whitefly on The \\"tank\\" plot \\\\ खेत (cotton). Thiamethoxam is in the same group, IRAC 4A, as imidacloprid. Imidacloprid, sprayed on 24 December 2026, failed against whitefly on this plot. Another brand of it is likely to fail too.\\n\\nThese suit instead:\\n- Yellow sticky traps: about ₹750 for this plot.\\n- Neem oil (IRAC UNE): about ₹1,120 for this plot.\\n- Pyriproxyfen (IRAC 7C): about ₹720 for this plot. If the pack says 10 EC, use 200 ml an acre. That is 15 ml in each 15-litre tank. Wait 50 days before harvest.\\n- Spiromesifen (IRAC 23): about ₹2,720 for this plot. If the pack says 22.9 SC, use 240 ml an acre. That is 18 ml in each 15-litre tank. Wait 10 days before harvest.\\n- Buprofezin (IRAC 16): about ₹650 for this plot. If the pack says 25 SC, use 400 ml an acre. That is 30 ml in each 15-litre tank. Wait 20 days before harvest.\\n\\nChoose one of these sprays, and do not mix them. Wear gloves, a mask, goggles, long sleeves and shoes to mix and spray. See the label for how long to wait before harvest. If the pack's label says otherwise, follow the label.\\n\\nThe next good time to spray is unknown, because I do not have this village's location.\\n\\n₹850 has been wasted so far on sprays that failed.", "status": "answered", "options": [], "evidence_ids": ["ac754e42-5aa5-4017-9c36-84eaa9978fd5"], "interpretation": {"plot": {"id": "24c00093-1d22-4d63-9008-53536b5db81a", "name": "The \\"tank\\" plot \\\\ खेत"}, "task": "check", "unit": null, "dates": [], "topic": null, "region": null, "target": null, "origins": {"dates": null, "place": "selection", "target": null}, "analysis": null, "language": "en", "assistant": "plots", "direction": null, "scene_ids": []}}, "inquiry": {"id": "ed5b72b1-b092-4748-8b18-301b0c09bcca", "role": "admin", "user_id": "3f0b6c52-94d7-4e1a-8b35-c6a9d2e47f10", "conversation_id": "c8f9fb4a-8e49-4cc2-af59-12b32e33fd97"}}
40	4beba8d0-ed21-41ec-97dc-55bf5fb23968	source.added	2027-01-05 17:59:08.438011+00	3f0b6c52-94d7-4e1a-8b35-c6a9d2e47f10	ccf65036-d8d6-5798-9038-adb14135f55b	c45f5307-f2b8-4ee3-91f4-fa39b2cb66dc	c45f5307-f2b8-4ee3-91f4-fa39b2cb66dc	{"text": "Wholesale quince prices jumped 18% over the past week, dealers said, after storms closed the main road to the port.", "source": {"id": "ccf65036-d8d6-5798-9038-adb14135f55b", "url": null, "dated": true, "title": "Storms leave dealers short", "origin": "pasted", "publisher": "The Example Courier", "published_on": "2021-03-01"}}
41	48e861bf-aeeb-4ed2-83de-75fa3adedcd3	source.read	2027-01-05 17:59:08.804415+00	3f0b6c52-94d7-4e1a-8b35-c6a9d2e47f10	ccf65036-d8d6-5798-9038-adb14135f55b	c45f5307-f2b8-4ee3-91f4-fa39b2cb66dc	c45f5307-f2b8-4ee3-91f4-fa39b2cb66dc	{"reader": "rules", "filings": [{"id": "36f309bb-8a7f-5d0d-b590-54354f2f4d24", "head": "quince", "tags": ["2020/21", "2021", "2021-03", "2021-h1", "2021-q1", "closed", "dealer", "jumped", "leave", "past", "port", "price", "quince", "road", "short", "storm", "week"]}], "signals": [{"size": "18%", "place": null, "quote": "Wholesale quince prices jumped 18% over the past week, dealers said, after storms closed the main road to the port.", "offset": 0, "period": null, "measure": "price", "subject": "quince", "forecast": false, "direction": "up"}], "source_id": "ccf65036-d8d6-5798-9038-adb14135f55b"}
42	fa8154ba-6563-4ac8-9ce9-fba28303fd97	research.requested	2027-01-05 17:59:09.390449+00	3f0b6c52-94d7-4e1a-8b35-c6a9d2e47f10	b183e3cb-5fd4-4c65-a924-cf7c3ee28560	b183e3cb-5fd4-4c65-a924-cf7c3ee28560	954232b1-898e-44bb-8b1a-6b8e40a14578	{"inquiry": {"id": "b183e3cb-5fd4-4c65-a924-cf7c3ee28560", "role": "admin", "user_id": "3f0b6c52-94d7-4e1a-8b35-c6a9d2e47f10", "conversation_id": null}, "request": {"side": null, "urls": [], "as_of": "2021-03-02", "topic": "quince prices", "budget": "low", "schedule_id": null, "stored_only": false}}
44	fd678950-2a37-4e01-82e9-9fc493291476	sources.gathered	2027-01-05 17:59:10.996084+00	3f0b6c52-94d7-4e1a-8b35-c6a9d2e47f10	c82f64a7-b02f-58b8-9695-4aa689a32428	b183e3cb-5fd4-4c65-a924-cf7c3ee28560	1b607cf9-2710-45bb-bc70-b92c3db76bda	{"brief": {"as_of": "2021-03-02", "topic": {"place": null, "words": "quince prices", "period": null, "sector": "other", "measure": "price", "subject": "quince"}, "request": {"side": null, "urls": [], "as_of": "2021-03-02", "topic": "quince prices", "budget": "low", "schedule_id": null, "stored_only": false}}, "inquiry": {"id": "b183e3cb-5fd4-4c65-a924-cf7c3ee28560", "role": "admin", "user_id": "3f0b6c52-94d7-4e1a-8b35-c6a9d2e47f10", "conversation_id": null}, "gathering": {"providers": [{"name": "stored", "found": 1, "problem": null}, {"name": "The web", "found": 0, "problem": "Fieldnote is offline, so no outside search or feed was asked."}], "source_ids": ["ccf65036-d8d6-5798-9038-adb14135f55b"]}}
45	c283b8cf-c68c-4163-ad52-5ecf631162e1	signals.extracted	2027-01-05 17:59:12.792214+00	3f0b6c52-94d7-4e1a-8b35-c6a9d2e47f10	c82f64a7-b02f-58b8-9695-4aa689a32428	b183e3cb-5fd4-4c65-a924-cf7c3ee28560	fd678950-2a37-4e01-82e9-9fc493291476	{"brief": {"as_of": "2021-03-02", "topic": {"place": null, "words": "quince prices", "period": null, "sector": "other", "measure": "price", "subject": "quince"}, "request": {"side": null, "urls": [], "as_of": "2021-03-02", "topic": "quince prices", "budget": "low", "schedule_id": null, "stored_only": false}}, "inquiry": {"id": "b183e3cb-5fd4-4c65-a924-cf7c3ee28560", "role": "admin", "user_id": "3f0b6c52-94d7-4e1a-8b35-c6a9d2e47f10", "conversation_id": null}, "extraction": {"warnings": [], "signal_ids": ["36f309bb-8a7f-5d0d-b590-54354f2f4d24"]}}
46	f0075853-0b8f-42ed-a481-e8dc2f96e150	insight.drafted	2027-01-05 17:59:21.628728+00	3f0b6c52-94d7-4e1a-8b35-c6a9d2e47f10	c82f64a7-b02f-58b8-9695-4aa689a32428	b183e3cb-5fd4-4c65-a924-cf7c3ee28560	c283b8cf-c68c-4163-ad52-5ecf631162e1	{"brief": {"as_of": "2021-03-02", "topic": {"place": null, "words": "quince prices", "period": null, "sector": "other", "measure": "price", "subject": "quince"}, "request": {"side": null, "urls": [], "as_of": "2021-03-02", "topic": "quince prices", "budget": "low", "schedule_id": null, "stored_only": false}}, "inquiry": {"id": "b183e3cb-5fd4-4c65-a924-cf7c3ee28560", "role": "admin", "user_id": "3f0b6c52-94d7-4e1a-8b35-c6a9d2e47f10", "conversation_id": null}, "insight": {"calls": [{"id": "ed5600cf-bd3d-5ab7-9524-4cc8f6f45ad3", "about": {"place": null, "period": null, "measure": "price", "subject": "quince"}, "as_of": "2021-03-02", "votes": [{"weight": 1.0, "direction": "up", "signal_id": "36f309bb-8a7f-5d0d-b590-54354f2f4d24", "source_id": "ccf65036-d8d6-5798-9038-adb14135f55b", "published_on": "2021-03-01"}], "run_id": "b183e3cb-5fd4-4c65-a924-cf7c3ee28560", "sector": "other", "held_on": "2021-03-01", "opposing": [], "direction": "up", "confidence": 0.475, "supporting": ["36f309bb-8a7f-5d0d-b590-54354f2f4d24"]}], "remark": null, "writer": "rules", "recalled": [], "warnings": [], "recommendation": "Buyers: cover near-term needs now, or fix a price ahead. Sellers: sell in stages, and hold back what keeps.", "memory_answered": true}}
47	9a09282c-c08e-41a2-beb2-4ddd1a4c3b48	insight.criticised	2027-01-05 17:59:24.005863+00	3f0b6c52-94d7-4e1a-8b35-c6a9d2e47f10	c82f64a7-b02f-58b8-9695-4aa689a32428	b183e3cb-5fd4-4c65-a924-cf7c3ee28560	f0075853-0b8f-42ed-a481-e8dc2f96e150	{"brief": {"as_of": "2021-03-02", "topic": {"place": null, "words": "quince prices", "period": null, "sector": "other", "measure": "price", "subject": "quince"}, "request": {"side": null, "urls": [], "as_of": "2021-03-02", "topic": "quince prices", "budget": "low", "schedule_id": null, "stored_only": false}}, "inquiry": {"id": "b183e3cb-5fd4-4c65-a924-cf7c3ee28560", "role": "admin", "user_id": "3f0b6c52-94d7-4e1a-8b35-c6a9d2e47f10", "conversation_id": null}, "insight": {"calls": [{"id": "ed5600cf-bd3d-5ab7-9524-4cc8f6f45ad3", "about": {"place": null, "period": null, "measure": "price", "subject": "quince"}, "as_of": "2021-03-02", "votes": [{"weight": 1.0, "direction": "up", "signal_id": "36f309bb-8a7f-5d0d-b590-54354f2f4d24", "source_id": "ccf65036-d8d6-5798-9038-adb14135f55b", "published_on": "2021-03-01"}], "run_id": "b183e3cb-5fd4-4c65-a924-cf7c3ee28560", "sector": "other", "held_on": "2021-03-01", "opposing": [], "direction": "up", "confidence": 0.475, "supporting": ["36f309bb-8a7f-5d0d-b590-54354f2f4d24"]}], "remark": null, "writer": "rules", "recalled": [], "warnings": [], "recommendation": "Buyers: cover near-term needs now, or fix a price ahead. Sellers: sell in stages, and hold back what keeps.", "memory_answered": true}, "critique": {"warnings": [], "challenges": [{"rule": "thin", "text": "The sourcing is thin: a single independent source.", "factor": 0.9, "call_id": "ed5600cf-bd3d-5ab7-9524-4cc8f6f45ad3", "signal_ids": [], "earlier_call_ids": []}, {"rule": "gap", "text": "There is a gap in the sources, as “The web” could not be reached or read.", "factor": 0.95, "call_id": "ed5600cf-bd3d-5ab7-9524-4cc8f6f45ad3", "signal_ids": [], "earlier_call_ids": []}, {"rule": "no_prices", "text": "No price series is stored to check it against.", "factor": 1.0, "call_id": "ed5600cf-bd3d-5ab7-9524-4cc8f6f45ad3", "signal_ids": [], "earlier_call_ids": []}], "reflection": "recalled"}}
48	94b479ea-7fff-4e42-a5f8-d3a0983d768a	call.made	2027-01-05 17:59:25.036712+00	3f0b6c52-94d7-4e1a-8b35-c6a9d2e47f10	ed5600cf-bd3d-5ab7-9524-4cc8f6f45ad3	b183e3cb-5fd4-4c65-a924-cf7c3ee28560	9a09282c-c08e-41a2-beb2-4ddd1a4c3b48	{"call": {"id": "ed5600cf-bd3d-5ab7-9524-4cc8f6f45ad3", "about": {"place": null, "period": null, "measure": "price", "subject": "quince"}, "as_of": "2021-03-02", "votes": [{"weight": 1.0, "direction": "up", "signal_id": "36f309bb-8a7f-5d0d-b590-54354f2f4d24", "source_id": "ccf65036-d8d6-5798-9038-adb14135f55b", "published_on": "2021-03-01"}], "run_id": "b183e3cb-5fd4-4c65-a924-cf7c3ee28560", "sector": "other", "held_on": "2021-03-01", "opposing": [], "direction": "up", "confidence": 0.406, "supporting": ["36f309bb-8a7f-5d0d-b590-54354f2f4d24"]}}
49	3a55d337-b732-4810-9191-f70cca7f78db	research.concluded	2027-01-05 17:59:25.261676+00	3f0b6c52-94d7-4e1a-8b35-c6a9d2e47f10	c82f64a7-b02f-58b8-9695-4aa689a32428	b183e3cb-5fd4-4c65-a924-cf7c3ee28560	9a09282c-c08e-41a2-beb2-4ddd1a4c3b48	{"brief": {"as_of": "2021-03-02", "topic": {"place": null, "words": "quince prices", "period": null, "sector": "other", "measure": "price", "subject": "quince"}, "request": {"side": null, "urls": [], "as_of": "2021-03-02", "topic": "quince prices", "budget": "low", "schedule_id": null, "stored_only": false}}, "inquiry": {"id": "b183e3cb-5fd4-4c65-a924-cf7c3ee28560", "role": "admin", "user_id": "3f0b6c52-94d7-4e1a-8b35-c6a9d2e47f10", "conversation_id": null}, "conclusion": {"changed": true, "finding": "new", "belief_ids": ["ed5600cf-bd3d-5ab7-9524-4cc8f6f45ad3"], "overturned_id": null}}
53	d6f1b625-6338-4379-a515-f47fd2a60c35	user.registered	2027-01-05 17:59:30.512073+00	3f0b6c52-94d7-4e1a-8b35-c6a9d2e47f10	fcc84cee-77a6-4fe6-be4b-0d12d6bcda5f	6b1c61c1-754c-403b-a45f-8108b9965b54	6b1c61c1-754c-403b-a45f-8108b9965b54	{"name": "An officer", "role": "staff", "user_id": "fcc84cee-77a6-4fe6-be4b-0d12d6bcda5f"}
54	2cc99701-ca7e-4019-ae80-c2ca893ff1c1	key.issued	2027-01-05 17:59:30.527894+00	3f0b6c52-94d7-4e1a-8b35-c6a9d2e47f10	fcc84cee-77a6-4fe6-be4b-0d12d6bcda5f	6b1c61c1-754c-403b-a45f-8108b9965b54	6b1c61c1-754c-403b-a45f-8108b9965b54	{"name": "", "user_id": "fcc84cee-77a6-4fe6-be4b-0d12d6bcda5f", "key_hash": "da03e6acf2e2520f7bb01739ec9af45b07aa67b977574617be2c600b527291e9"}
\.


--
-- Data for Name: replies; Type: TABLE DATA; Schema: log; Owner: -
--

COPY log.replies (command_id, fingerprint, event_id) FROM stdin;
051416fe-2783-53ea-af24-8c73ca9c4cb0	11f1e41d620ce1e0ba2aa698d883fbb75a471f8b94cbd19adec06ab5c274f91e	82c52949-245a-49cc-9f8d-e21fd926d349
1b290b65-2393-5dad-9cfe-46de39982a75	spray.judge	0ba505de-c649-4416-94f4-37426c3e0229
\.


--
-- Data for Name: forgettings; Type: TABLE DATA; Schema: memory; Owner: -
--

COPY memory.forgettings (user_id, forgotten_at) FROM stdin;
\.


--
-- Data for Name: forgotten; Type: TABLE DATA; Schema: memory; Owner: -
--

COPY memory.forgotten (note_id, user_id, forgotten_at) FROM stdin;
\.


--
-- Data for Name: notes; Type: TABLE DATA; Schema: memory; Owner: -
--

COPY memory.notes (id, user_id, noted_at, note) FROM stdin;
5f9f0ae8-527d-58bf-99f2-513ae65b2fe6	3f0b6c52-94d7-4e1a-8b35-c6a9d2e47f10	2027-01-05 17:58:21.048116+00	{"id": "5f9f0ae8-527d-58bf-99f2-513ae65b2fe6", "task": {"region": {"id": "805aeb98-047a-5a53-9f5f-a0b20e7bb56a", "name": "Neem Grove"}, "target": "vegetation", "analysis": "change", "direction": "decrease"}, "unit": null, "followed": null, "major_ha": null, "noted_at": "2027-01-05T17:58:21.048116Z"}
95e1858e-0a6e-5088-ac21-afa28fe3b612	3f0b6c52-94d7-4e1a-8b35-c6a9d2e47f10	2027-01-05 17:58:42.328572+00	{"id": "95e1858e-0a6e-5088-ac21-afa28fe3b612", "task": null, "unit": "acres", "followed": null, "major_ha": null, "noted_at": "2027-01-05T17:58:42.328572Z"}
\.


--
-- Data for Name: purged; Type: TABLE DATA; Schema: memory; Owner: -
--

COPY memory.purged (note_id, purged_at) FROM stdin;
\.


--
-- Data for Name: retained; Type: TABLE DATA; Schema: memory; Owner: -
--

COPY memory.retained (note_id, noted_at, owner_id) FROM stdin;
\.


--
-- Data for Name: advice_answers; Type: TABLE DATA; Schema: plots; Owner: -
--

COPY plots.advice_answers (judgement_id, plot_id, did) FROM stdin;
\.


--
-- Data for Name: changes; Type: TABLE DATA; Schema: plots; Owner: -
--

COPY plots.changes (id, plot_id, at, change) FROM stdin;
e1948e25-b65c-5508-8c4b-c9df69e0e706	24c00093-1d22-4d63-9008-53536b5db81a	2027-01-05 17:58:45.868632+00	{"did": null, "kind": "plot_added", "note": null, "plot": {"id": "24c00093-1d22-4d63-9008-53536b5db81a", "name": "The \\"tank\\" plot \\\\ खेत", "outline": "", "seasons": [{"id": "81f9d7f2-358c-4480-b2b5-f02f67289ed1", "crop": "cotton", "sown_on": null, "harvest_on": null}], "location": null, "owner_id": "3f0b6c52-94d7-4e1a-8b35-c6a9d2e47f10", "area_acres": 2.5, "village_id": "6ac5de6e-d0ca-4e9d-8474-6a2be27392cd"}, "made_at": null, "purchase": null, "treatment": null, "judgement_id": null}
ec58db6a-7968-58b5-afbe-e7276e66b742	24c00093-1d22-4d63-9008-53536b5db81a	2027-01-05 17:58:47.601222+00	{"did": null, "kind": "treatment_recorded", "note": null, "plot": null, "made_at": null, "purchase": null, "treatment": {"id": "d3dde73a-a41a-49d3-9e87-6d8c66ec7e10", "cost": "850", "dose": "", "cause": null, "ask_on": "2026-12-31", "target": {"said": "whitefly", "pests": ["whitefly"]}, "outcome": null, "plot_id": "24c00093-1d22-4d63-9008-53536b5db81a", "product": {"said": "imidacloprid", "contents": {"brand": "", "actives": ["imidacloprid"], "unknown": [], "formulation": ""}}, "applied_on": "2026-12-24", "cause_said": ""}, "judgement_id": null}
cdb55c9d-ce71-55bf-80ef-93b62310a9be	24c00093-1d22-4d63-9008-53536b5db81a	2027-01-05 17:58:48.310473+00	{"did": null, "kind": "outcome_reported", "note": null, "plot": null, "made_at": null, "purchase": null, "treatment": {"id": "d3dde73a-a41a-49d3-9e87-6d8c66ec7e10", "cost": "850", "dose": "", "cause": null, "ask_on": null, "target": {"said": "whitefly", "pests": ["whitefly"]}, "outcome": "failed", "plot_id": "24c00093-1d22-4d63-9008-53536b5db81a", "product": {"said": "imidacloprid", "contents": {"brand": "", "actives": ["imidacloprid"], "unknown": [], "formulation": ""}}, "applied_on": "2026-12-24", "cause_said": ""}, "judgement_id": null}
\.


--
-- Data for Name: farmers; Type: TABLE DATA; Schema: plots; Owner: -
--

COPY plots.farmers (id, village_id, added_at, farmer) FROM stdin;
\.


--
-- Data for Name: notes; Type: TABLE DATA; Schema: plots; Owner: -
--

COPY plots.notes (id, plot_id, kind, noted_at, note) FROM stdin;
\.


--
-- Data for Name: plots; Type: TABLE DATA; Schema: plots; Owner: -
--

COPY plots.plots (id, village_id, owner_id, added_at, plot) FROM stdin;
24c00093-1d22-4d63-9008-53536b5db81a	6ac5de6e-d0ca-4e9d-8474-6a2be27392cd	3f0b6c52-94d7-4e1a-8b35-c6a9d2e47f10	2027-01-05 17:58:45.868632+00	{"id": "24c00093-1d22-4d63-9008-53536b5db81a", "name": "The \\"tank\\" plot \\\\ खेत", "outline": "", "seasons": [{"id": "81f9d7f2-358c-4480-b2b5-f02f67289ed1", "crop": "cotton", "sown_on": null, "harvest_on": null}], "location": null, "owner_id": "3f0b6c52-94d7-4e1a-8b35-c6a9d2e47f10", "area_acres": 2.5, "village_id": "6ac5de6e-d0ca-4e9d-8474-6a2be27392cd"}
\.


--
-- Data for Name: postings; Type: TABLE DATA; Schema: plots; Owner: -
--

COPY plots.postings (user_id, village_ids) FROM stdin;
\.


--
-- Data for Name: purchases; Type: TABLE DATA; Schema: plots; Owner: -
--

COPY plots.purchases (id, plot_id, recorded_at, purchase) FROM stdin;
\.


--
-- Data for Name: treatments; Type: TABLE DATA; Schema: plots; Owner: -
--

COPY plots.treatments (id, plot_id, recorded_at, changed_at, withdrawn, applied_on, actives, pests, unknown_product, outcome, cause, cost, ask_on, treatment) FROM stdin;
d3dde73a-a41a-49d3-9e87-6d8c66ec7e10	24c00093-1d22-4d63-9008-53536b5db81a	2027-01-05 17:58:47.601222+00	2027-01-05 17:58:48.310473+00	f	2026-12-24	{imidacloprid}	{whitefly}	f	failed	\N	850	\N	{"id": "d3dde73a-a41a-49d3-9e87-6d8c66ec7e10", "cost": "850", "dose": "", "cause": null, "ask_on": null, "target": {"said": "whitefly", "pests": ["whitefly"]}, "outcome": "failed", "plot_id": "24c00093-1d22-4d63-9008-53536b5db81a", "product": {"said": "imidacloprid", "contents": {"brand": "", "actives": ["imidacloprid"], "unknown": [], "formulation": ""}}, "applied_on": "2026-12-24", "cause_said": ""}
\.


--
-- Data for Name: villages; Type: TABLE DATA; Schema: plots; Owner: -
--

COPY plots.villages (id, added_at, names, village) FROM stdin;
6ac5de6e-d0ca-4e9d-8474-6a2be27392cd	2027-01-05 17:58:46.396551+00	{కొండాపూర్}	{"id": "6ac5de6e-d0ca-4e9d-8474-6a2be27392cd", "name": "కొండాపూర్", "aliases": [], "location": null}
\.


--
-- Data for Name: alembic_version; Type: TABLE DATA; Schema: public; Owner: -
--

COPY public.alembic_version (version_num) FROM stdin;
0025
\.


--
-- Data for Name: crop_plans; Type: TABLE DATA; Schema: router; Owner: -
--

COPY router.crop_plans (inquiry_id, plan) FROM stdin;
\.


--
-- Data for Name: crop_reports; Type: TABLE DATA; Schema: router; Owner: -
--

COPY router.crop_reports (id, evidence) FROM stdin;
\.


--
-- Data for Name: market_plans; Type: TABLE DATA; Schema: router; Owner: -
--

COPY router.market_plans (inquiry_id, request) FROM stdin;
\.


--
-- Data for Name: plans; Type: TABLE DATA; Schema: router; Owner: -
--

COPY router.plans (inquiry_id, plan) FROM stdin;
c1eb5b04-3726-4d2b-98d2-38cb1f8675ff	{"notes": [], "sides": [], "models": [], "scenes": [{"id": "5c98ebfe-0773-524d-9773-950b2389035a", "acquired": "2023-09-01", "date_precision": "day"}, {"id": "e213e666-fbac-5e6c-b81e-b8fd7d1a36a5", "acquired": "2024-09-01", "date_precision": "day"}], "request": {"end": {"last": "2024-12-31", "first": "2024-01-01"}, "into": null, "unit": "hectares", "cover": null, "sides": [], "start": {"last": "2023-12-31", "first": "2023-01-01"}, "aspect": "summary", "errand": null, "oldest": false, "region": {"id": "805aeb98-047a-5a53-9f5f-a0b20e7bb56a", "name": "Neem Grove"}, "target": "vegetation", "by_zone": false, "origins": {"dates": "text", "place": "text", "target": "text"}, "ranking": null, "analysis": "change", "direction": "decrease", "min_index": null, "scene_ids": [], "suggested": null, "threshold": null, "major_only": false, "narrowed_by": null, "min_patch_ha": null, "region_source": "text"}, "left_out": [], "chosen_for": "season", "passed_over": [], "scenes_chosen": false}
\.


--
-- Data for Name: shown_pools; Type: TABLE DATA; Schema: router; Owner: -
--

COPY router.shown_pools (id, neighbours) FROM stdin;
\.


--
-- Data for Name: notices; Type: TABLE DATA; Schema: scheduler; Owner: -
--

COPY scheduler.notices (id, subject_id, user_id, raised_at, notice) FROM stdin;
\.


--
-- Data for Name: push_key; Type: TABLE DATA; Schema: scheduler; Owner: -
--

COPY scheduler.push_key (id, pem) FROM stdin;
\.


--
-- Data for Name: push_subscriptions; Type: TABLE DATA; Schema: scheduler; Owner: -
--

COPY scheduler.push_subscriptions (id, user_id, credential_id, added_at, subscription) FROM stdin;
\.


--
-- Data for Name: schedules; Type: TABLE DATA; Schema: scheduler; Owner: -
--

COPY scheduler.schedules (id, user_id, added_at, due_at, last_run_id, schedule) FROM stdin;
\.


--
-- Data for Name: timers; Type: TABLE DATA; Schema: scheduler; Owner: -
--

COPY scheduler.timers (plot_id, day) FROM stdin;
24c00093-1d22-4d63-9008-53536b5db81a	2027-01-08
\.


--
-- Data for Name: told_beliefs; Type: TABLE DATA; Schema: scheduler; Owner: -
--

COPY scheduler.told_beliefs (user_id, about, direction, told_at) FROM stdin;
\.


--
-- Data for Name: watches; Type: TABLE DATA; Schema: scheduler; Owner: -
--

COPY scheduler.watches (id, user_id, added_at, due_at, woken, checking_since, checked_at, trouble, watch, state) FROM stdin;
\.


--
-- Data for Name: farm_focuses; Type: TABLE DATA; Schema: understanding; Owner: -
--

COPY understanding.farm_focuses (conversation_id, focus) FROM stdin;
c8f9fb4a-8e49-4cc2-af59-12b32e33fd97	{"last": {"day": null, "did": null, "crop": "", "dose": "", "plot": {"id": "24c00093-1d22-4d63-9008-53536b5db81a", "name": "The \\"tank\\" plot \\\\ खेत"}, "task": "check", "text": "", "cause": "", "place": "", "amount": null, "others": [], "period": null, "target": {"said": "whitefly", "pests": ["whitefly"]}, "outcome": null, "product": {"said": "thiamethoxam", "contents": {"brand": "", "actives": ["thiamethoxam"], "unknown": [], "formulation": ""}}, "subject": null, "village": "", "area_acres": null, "harvest_on": null, "plot_origin": null}, "plot": {"id": "24c00093-1d22-4d63-9008-53536b5db81a", "name": "The \\"tank\\" plot \\\\ खेत"}, "active": true, "target": {"said": "whitefly", "pests": ["whitefly"]}, "greeted": [], "pending": null, "language": "en", "selection": "24c00093-1d22-4d63-9008-53536b5db81a"}
\.


--
-- Data for Name: focuses; Type: TABLE DATA; Schema: understanding; Owner: -
--

COPY understanding.focuses (conversation_id, inquiry_id, focus) FROM stdin;
c8f9fb4a-8e49-4cc2-af59-12b32e33fd97	d0848b58-220a-4d71-914f-274dd77fa523	{"unit": null, "places": [{"id": "805aeb98-047a-5a53-9f5f-a0b20e7bb56a", "name": "Neem Grove"}], "visits": [{"request": {"end": {"last": "2024-12-31", "first": "2024-01-01"}, "into": null, "unit": "hectares", "cover": null, "sides": [], "start": {"last": "2023-12-31", "first": "2023-01-01"}, "aspect": "summary", "errand": null, "oldest": false, "region": {"id": "805aeb98-047a-5a53-9f5f-a0b20e7bb56a", "name": "Neem Grove"}, "target": "vegetation", "by_zone": false, "origins": {"dates": null, "place": null, "target": null}, "ranking": null, "analysis": "change", "direction": "decrease", "min_index": null, "scene_ids": [], "suggested": null, "threshold": null, "major_only": false, "narrowed_by": null, "min_patch_ha": null, "region_source": "text"}, "inquiry_id": "c1eb5b04-3726-4d2b-98d2-38cb1f8675ff"}], "question": null, "mentioned": null, "selection": null}
\.


--
-- Data for Name: market_focuses; Type: TABLE DATA; Schema: understanding; Owner: -
--

COPY understanding.market_focuses (conversation_id, focus) FROM stdin;
\.


--
-- Data for Name: preferences; Type: TABLE DATA; Schema: understanding; Owner: -
--

COPY understanding.preferences (user_id, unit, major_ha, usual_place) FROM stdin;
3f0b6c52-94d7-4e1a-8b35-c6a9d2e47f10	acres	\N	\N
\.


--
-- Data for Name: told_notices; Type: TABLE DATA; Schema: understanding; Owner: -
--

COPY understanding.told_notices (notice_id, conversation_id) FROM stdin;
\.


--
-- Name: events_position_seq; Type: SEQUENCE SET; Schema: log; Owner: -
--

SELECT pg_catalog.setval('log.events_position_seq', 54, true);


--
-- Name: calls calls_pkey; Type: CONSTRAINT; Schema: analyst; Owner: -
--

ALTER TABLE ONLY analyst.calls
    ADD CONSTRAINT calls_pkey PRIMARY KEY (id);


--
-- Name: decisions decisions_pkey; Type: CONSTRAINT; Schema: analyst; Owner: -
--

ALTER TABLE ONLY analyst.decisions
    ADD CONSTRAINT decisions_pkey PRIMARY KEY (id);


--
-- Name: feeds feeds_pkey; Type: CONSTRAINT; Schema: analyst; Owner: -
--

ALTER TABLE ONLY analyst.feeds
    ADD CONSTRAINT feeds_pkey PRIMARY KEY (id);


--
-- Name: price_boards price_boards_pkey; Type: CONSTRAINT; Schema: analyst; Owner: -
--

ALTER TABLE ONLY analyst.price_boards
    ADD CONSTRAINT price_boards_pkey PRIMARY KEY (id);


--
-- Name: price_series price_series_pkey; Type: CONSTRAINT; Schema: analyst; Owner: -
--

ALTER TABLE ONLY analyst.price_series
    ADD CONSTRAINT price_series_pkey PRIMARY KEY (id);


--
-- Name: prices prices_pkey; Type: CONSTRAINT; Schema: analyst; Owner: -
--

ALTER TABLE ONLY analyst.prices
    ADD CONSTRAINT prices_pkey PRIMARY KEY (series_id, day);


--
-- Name: removed_sources removed_sources_pkey; Type: CONSTRAINT; Schema: analyst; Owner: -
--

ALTER TABLE ONLY analyst.removed_sources
    ADD CONSTRAINT removed_sources_pkey PRIMARY KEY (id);


--
-- Name: runs runs_pkey; Type: CONSTRAINT; Schema: analyst; Owner: -
--

ALTER TABLE ONLY analyst.runs
    ADD CONSTRAINT runs_pkey PRIMARY KEY (id);


--
-- Name: signals signals_pkey; Type: CONSTRAINT; Schema: analyst; Owner: -
--

ALTER TABLE ONLY analyst.signals
    ADD CONSTRAINT signals_pkey PRIMARY KEY (id);


--
-- Name: sources sources_pkey; Type: CONSTRAINT; Schema: analyst; Owner: -
--

ALTER TABLE ONLY analyst.sources
    ADD CONSTRAINT sources_pkey PRIMARY KEY (id);


--
-- Name: track_records track_records_pkey; Type: CONSTRAINT; Schema: analyst; Owner: -
--

ALTER TABLE ONLY analyst.track_records
    ADD CONSTRAINT track_records_pkey PRIMARY KEY (id);


--
-- Name: votes votes_pkey; Type: CONSTRAINT; Schema: analyst; Owner: -
--

ALTER TABLE ONLY analyst.votes
    ADD CONSTRAINT votes_pkey PRIMARY KEY (call_id, source_id);


--
-- Name: citations citations_pkey; Type: CONSTRAINT; Schema: gateway; Owner: -
--

ALTER TABLE ONLY gateway.citations
    ADD CONSTRAINT citations_pkey PRIMARY KEY (evidence_id, user_id, inquiry_id);


--
-- Name: conversations conversations_pkey; Type: CONSTRAINT; Schema: gateway; Owner: -
--

ALTER TABLE ONLY gateway.conversations
    ADD CONSTRAINT conversations_pkey PRIMARY KEY (id);


--
-- Name: inquiries inquiries_pkey; Type: CONSTRAINT; Schema: gateway; Owner: -
--

ALTER TABLE ONLY gateway.inquiries
    ADD CONSTRAINT inquiries_pkey PRIMARY KEY (id);


--
-- Name: invitations invitations_pkey; Type: CONSTRAINT; Schema: gateway; Owner: -
--

ALTER TABLE ONLY gateway.invitations
    ADD CONSTRAINT invitations_pkey PRIMARY KEY (user_id);


--
-- Name: keys keys_pkey; Type: CONSTRAINT; Schema: gateway; Owner: -
--

ALTER TABLE ONLY gateway.keys
    ADD CONSTRAINT keys_pkey PRIMARY KEY (hash);


--
-- Name: sessions sessions_pkey; Type: CONSTRAINT; Schema: gateway; Owner: -
--

ALTER TABLE ONLY gateway.sessions
    ADD CONSTRAINT sessions_pkey PRIMARY KEY (id);


--
-- Name: told_news told_news_pkey; Type: CONSTRAINT; Schema: gateway; Owner: -
--

ALTER TABLE ONLY gateway.told_news
    ADD CONSTRAINT told_news_pkey PRIMARY KEY (notice_id);


--
-- Name: users users_pkey; Type: CONSTRAINT; Schema: gateway; Owner: -
--

ALTER TABLE ONLY gateway.users
    ADD CONSTRAINT users_pkey PRIMARY KEY (id);


--
-- Name: voice_notes voice_notes_pkey; Type: CONSTRAINT; Schema: gateway; Owner: -
--

ALTER TABLE ONLY gateway.voice_notes
    ADD CONSTRAINT voice_notes_pkey PRIMARY KEY (id);


--
-- Name: alerts alerts_pkey; Type: CONSTRAINT; Schema: guard; Owner: -
--

ALTER TABLE ONLY guard.alerts
    ADD CONSTRAINT alerts_pkey PRIMARY KEY (village_id, "group", pest);


--
-- Name: judgements judgements_pkey; Type: CONSTRAINT; Schema: guard; Owner: -
--

ALTER TABLE ONLY guard.judgements
    ADD CONSTRAINT judgements_pkey PRIMARY KEY (id);


--
-- Name: village_views village_views_pkey; Type: CONSTRAINT; Schema: guard; Owner: -
--

ALTER TABLE ONLY guard.village_views
    ADD CONSTRAINT village_views_pkey PRIMARY KEY (id);


--
-- Name: evidence evidence_pkey; Type: CONSTRAINT; Schema: imagery; Owner: -
--

ALTER TABLE ONLY imagery.evidence
    ADD CONSTRAINT evidence_pkey PRIMARY KEY (id);


--
-- Name: geocoder_turns geocoder_turns_pkey; Type: CONSTRAINT; Schema: imagery; Owner: -
--

ALTER TABLE ONLY imagery.geocoder_turns
    ADD CONSTRAINT geocoder_turns_pkey PRIMARY KEY (url);


--
-- Name: regions regions_pkey; Type: CONSTRAINT; Schema: imagery; Owner: -
--

ALTER TABLE ONLY imagery.regions
    ADD CONSTRAINT regions_pkey PRIMARY KEY (id);


--
-- Name: scenes scenes_pkey; Type: CONSTRAINT; Schema: imagery; Owner: -
--

ALTER TABLE ONLY imagery.scenes
    ADD CONSTRAINT scenes_pkey PRIMARY KEY (id);


--
-- Name: searches searches_pkey; Type: CONSTRAINT; Schema: imagery; Owner: -
--

ALTER TABLE ONLY imagery.searches
    ADD CONSTRAINT searches_pkey PRIMARY KEY (id);


--
-- Name: jobs jobs_pkey; Type: CONSTRAINT; Schema: inference; Owner: -
--

ALTER TABLE ONLY inference.jobs
    ADD CONSTRAINT jobs_pkey PRIMARY KEY (id);


--
-- Name: models models_pkey; Type: CONSTRAINT; Schema: inference; Owner: -
--

ALTER TABLE ONLY inference.models
    ADD CONSTRAINT models_pkey PRIMARY KEY (digest);


--
-- Name: dead_letters dead_letters_pkey; Type: CONSTRAINT; Schema: log; Owner: -
--

ALTER TABLE ONLY log.dead_letters
    ADD CONSTRAINT dead_letters_pkey PRIMARY KEY (id);


--
-- Name: deliveries deliveries_pkey; Type: CONSTRAINT; Schema: log; Owner: -
--

ALTER TABLE ONLY log.deliveries
    ADD CONSTRAINT deliveries_pkey PRIMARY KEY (event_id, service);


--
-- Name: events events_id_key; Type: CONSTRAINT; Schema: log; Owner: -
--

ALTER TABLE ONLY log.events
    ADD CONSTRAINT events_id_key UNIQUE (id);


--
-- Name: events events_pkey; Type: CONSTRAINT; Schema: log; Owner: -
--

ALTER TABLE ONLY log.events
    ADD CONSTRAINT events_pkey PRIMARY KEY ("position");


--
-- Name: replies replies_pkey; Type: CONSTRAINT; Schema: log; Owner: -
--

ALTER TABLE ONLY log.replies
    ADD CONSTRAINT replies_pkey PRIMARY KEY (command_id);


--
-- Name: forgettings forgettings_pkey; Type: CONSTRAINT; Schema: memory; Owner: -
--

ALTER TABLE ONLY memory.forgettings
    ADD CONSTRAINT forgettings_pkey PRIMARY KEY (user_id);


--
-- Name: forgotten forgotten_pkey; Type: CONSTRAINT; Schema: memory; Owner: -
--

ALTER TABLE ONLY memory.forgotten
    ADD CONSTRAINT forgotten_pkey PRIMARY KEY (note_id);


--
-- Name: notes notes_pkey; Type: CONSTRAINT; Schema: memory; Owner: -
--

ALTER TABLE ONLY memory.notes
    ADD CONSTRAINT notes_pkey PRIMARY KEY (id);


--
-- Name: purged purged_pkey; Type: CONSTRAINT; Schema: memory; Owner: -
--

ALTER TABLE ONLY memory.purged
    ADD CONSTRAINT purged_pkey PRIMARY KEY (note_id);


--
-- Name: retained retained_pkey; Type: CONSTRAINT; Schema: memory; Owner: -
--

ALTER TABLE ONLY memory.retained
    ADD CONSTRAINT retained_pkey PRIMARY KEY (note_id);


--
-- Name: advice_answers advice_answers_pkey; Type: CONSTRAINT; Schema: plots; Owner: -
--

ALTER TABLE ONLY plots.advice_answers
    ADD CONSTRAINT advice_answers_pkey PRIMARY KEY (judgement_id);


--
-- Name: changes changes_pkey; Type: CONSTRAINT; Schema: plots; Owner: -
--

ALTER TABLE ONLY plots.changes
    ADD CONSTRAINT changes_pkey PRIMARY KEY (id);


--
-- Name: farmers farmers_pkey; Type: CONSTRAINT; Schema: plots; Owner: -
--

ALTER TABLE ONLY plots.farmers
    ADD CONSTRAINT farmers_pkey PRIMARY KEY (id);


--
-- Name: notes notes_pkey; Type: CONSTRAINT; Schema: plots; Owner: -
--

ALTER TABLE ONLY plots.notes
    ADD CONSTRAINT notes_pkey PRIMARY KEY (id);


--
-- Name: plots plots_pkey; Type: CONSTRAINT; Schema: plots; Owner: -
--

ALTER TABLE ONLY plots.plots
    ADD CONSTRAINT plots_pkey PRIMARY KEY (id);


--
-- Name: postings postings_pkey; Type: CONSTRAINT; Schema: plots; Owner: -
--

ALTER TABLE ONLY plots.postings
    ADD CONSTRAINT postings_pkey PRIMARY KEY (user_id);


--
-- Name: purchases purchases_pkey; Type: CONSTRAINT; Schema: plots; Owner: -
--

ALTER TABLE ONLY plots.purchases
    ADD CONSTRAINT purchases_pkey PRIMARY KEY (id);


--
-- Name: treatments treatments_pkey; Type: CONSTRAINT; Schema: plots; Owner: -
--

ALTER TABLE ONLY plots.treatments
    ADD CONSTRAINT treatments_pkey PRIMARY KEY (id);


--
-- Name: villages villages_pkey; Type: CONSTRAINT; Schema: plots; Owner: -
--

ALTER TABLE ONLY plots.villages
    ADD CONSTRAINT villages_pkey PRIMARY KEY (id);


--
-- Name: alembic_version alembic_version_pkc; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.alembic_version
    ADD CONSTRAINT alembic_version_pkc PRIMARY KEY (version_num);


--
-- Name: crop_plans crop_plans_pkey; Type: CONSTRAINT; Schema: router; Owner: -
--

ALTER TABLE ONLY router.crop_plans
    ADD CONSTRAINT crop_plans_pkey PRIMARY KEY (inquiry_id);


--
-- Name: crop_reports crop_reports_pkey; Type: CONSTRAINT; Schema: router; Owner: -
--

ALTER TABLE ONLY router.crop_reports
    ADD CONSTRAINT crop_reports_pkey PRIMARY KEY (id);


--
-- Name: market_plans market_plans_pkey; Type: CONSTRAINT; Schema: router; Owner: -
--

ALTER TABLE ONLY router.market_plans
    ADD CONSTRAINT market_plans_pkey PRIMARY KEY (inquiry_id);


--
-- Name: plans plans_pkey; Type: CONSTRAINT; Schema: router; Owner: -
--

ALTER TABLE ONLY router.plans
    ADD CONSTRAINT plans_pkey PRIMARY KEY (inquiry_id);


--
-- Name: shown_pools shown_pools_pkey; Type: CONSTRAINT; Schema: router; Owner: -
--

ALTER TABLE ONLY router.shown_pools
    ADD CONSTRAINT shown_pools_pkey PRIMARY KEY (id);


--
-- Name: notices notices_pkey; Type: CONSTRAINT; Schema: scheduler; Owner: -
--

ALTER TABLE ONLY scheduler.notices
    ADD CONSTRAINT notices_pkey PRIMARY KEY (id);


--
-- Name: push_key push_key_pkey; Type: CONSTRAINT; Schema: scheduler; Owner: -
--

ALTER TABLE ONLY scheduler.push_key
    ADD CONSTRAINT push_key_pkey PRIMARY KEY (id);


--
-- Name: push_subscriptions push_subscriptions_pkey; Type: CONSTRAINT; Schema: scheduler; Owner: -
--

ALTER TABLE ONLY scheduler.push_subscriptions
    ADD CONSTRAINT push_subscriptions_pkey PRIMARY KEY (id);


--
-- Name: schedules schedules_pkey; Type: CONSTRAINT; Schema: scheduler; Owner: -
--

ALTER TABLE ONLY scheduler.schedules
    ADD CONSTRAINT schedules_pkey PRIMARY KEY (id);


--
-- Name: timers timers_pkey; Type: CONSTRAINT; Schema: scheduler; Owner: -
--

ALTER TABLE ONLY scheduler.timers
    ADD CONSTRAINT timers_pkey PRIMARY KEY (plot_id);


--
-- Name: told_beliefs told_beliefs_pkey; Type: CONSTRAINT; Schema: scheduler; Owner: -
--

ALTER TABLE ONLY scheduler.told_beliefs
    ADD CONSTRAINT told_beliefs_pkey PRIMARY KEY (user_id, about);


--
-- Name: watches watches_pkey; Type: CONSTRAINT; Schema: scheduler; Owner: -
--

ALTER TABLE ONLY scheduler.watches
    ADD CONSTRAINT watches_pkey PRIMARY KEY (id);


--
-- Name: farm_focuses farm_focuses_pkey; Type: CONSTRAINT; Schema: understanding; Owner: -
--

ALTER TABLE ONLY understanding.farm_focuses
    ADD CONSTRAINT farm_focuses_pkey PRIMARY KEY (conversation_id);


--
-- Name: focuses focuses_pkey; Type: CONSTRAINT; Schema: understanding; Owner: -
--

ALTER TABLE ONLY understanding.focuses
    ADD CONSTRAINT focuses_pkey PRIMARY KEY (conversation_id);


--
-- Name: market_focuses market_focuses_pkey; Type: CONSTRAINT; Schema: understanding; Owner: -
--

ALTER TABLE ONLY understanding.market_focuses
    ADD CONSTRAINT market_focuses_pkey PRIMARY KEY (conversation_id);


--
-- Name: preferences preferences_pkey; Type: CONSTRAINT; Schema: understanding; Owner: -
--

ALTER TABLE ONLY understanding.preferences
    ADD CONSTRAINT preferences_pkey PRIMARY KEY (user_id);


--
-- Name: told_notices told_notices_pkey; Type: CONSTRAINT; Schema: understanding; Owner: -
--

ALTER TABLE ONLY understanding.told_notices
    ADD CONSTRAINT told_notices_pkey PRIMARY KEY (notice_id, conversation_id);


--
-- Name: calls_of_subject; Type: INDEX; Schema: analyst; Owner: -
--

CREATE INDEX calls_of_subject ON analyst.calls USING btree (subject, measure, held_on);


--
-- Name: decisions_of_belief; Type: INDEX; Schema: analyst; Owner: -
--

CREATE INDEX decisions_of_belief ON analyst.decisions USING btree (belief_id);


--
-- Name: price_series_by_time; Type: INDEX; Schema: analyst; Owner: -
--

CREATE INDEX price_series_by_time ON analyst.price_series USING btree (added_at, id);


--
-- Name: price_series_of_subject; Type: INDEX; Schema: analyst; Owner: -
--

CREATE INDEX price_series_of_subject ON analyst.price_series USING btree (subject);


--
-- Name: removed_sources_by_url; Type: INDEX; Schema: analyst; Owner: -
--

CREATE INDEX removed_sources_by_url ON analyst.removed_sources USING hash (url);


--
-- Name: runs_by_time; Type: INDEX; Schema: analyst; Owner: -
--

CREATE INDEX runs_by_time ON analyst.runs USING btree (started_at);


--
-- Name: signals_by_head; Type: INDEX; Schema: analyst; Owner: -
--

CREATE INDEX signals_by_head ON analyst.signals USING btree (head, published_on, source_id);


--
-- Name: signals_of_source; Type: INDEX; Schema: analyst; Owner: -
--

CREATE INDEX signals_of_source ON analyst.signals USING btree (source_id);


--
-- Name: sources_by_time; Type: INDEX; Schema: analyst; Owner: -
--

CREATE INDEX sources_by_time ON analyst.sources USING btree (added_at, id);


--
-- Name: sources_by_url; Type: INDEX; Schema: analyst; Owner: -
--

CREATE INDEX sources_by_url ON analyst.sources USING hash (url);


--
-- Name: votes_of_source; Type: INDEX; Schema: analyst; Owner: -
--

CREATE INDEX votes_of_source ON analyst.votes USING btree (source_id);


--
-- Name: conversations_of_user; Type: INDEX; Schema: gateway; Owner: -
--

CREATE INDEX conversations_of_user ON gateway.conversations USING btree (user_id, created_at);


--
-- Name: inquiries_of_conversation; Type: INDEX; Schema: gateway; Owner: -
--

CREATE INDEX inquiries_of_conversation ON gateway.inquiries USING btree (conversation_id, asked_at);


--
-- Name: inquiries_of_user; Type: INDEX; Schema: gateway; Owner: -
--

CREATE INDEX inquiries_of_user ON gateway.inquiries USING btree (user_id, asked_at);


--
-- Name: invitations_by_hash; Type: INDEX; Schema: gateway; Owner: -
--

CREATE UNIQUE INDEX invitations_by_hash ON gateway.invitations USING btree (hash);


--
-- Name: ix_gateway_voice_notes_speaker_id; Type: INDEX; Schema: gateway; Owner: -
--

CREATE INDEX ix_gateway_voice_notes_speaker_id ON gateway.voice_notes USING btree (speaker_id);


--
-- Name: keys_by_id; Type: INDEX; Schema: gateway; Owner: -
--

CREATE UNIQUE INDEX keys_by_id ON gateway.keys USING btree (id);


--
-- Name: keys_of_user; Type: INDEX; Schema: gateway; Owner: -
--

CREATE INDEX keys_of_user ON gateway.keys USING btree (user_id);


--
-- Name: open_inquiries; Type: INDEX; Schema: gateway; Owner: -
--

CREATE INDEX open_inquiries ON gateway.inquiries USING btree (conversation_id) WHERE (answer IS NULL);


--
-- Name: sessions_by_hash; Type: INDEX; Schema: gateway; Owner: -
--

CREATE UNIQUE INDEX sessions_by_hash ON gateway.sessions USING btree (hash);


--
-- Name: sessions_of_user; Type: INDEX; Schema: gateway; Owner: -
--

CREATE INDEX sessions_of_user ON gateway.sessions USING btree (user_id);


--
-- Name: judgements_of_plot; Type: INDEX; Schema: guard; Owner: -
--

CREATE INDEX judgements_of_plot ON guard.judgements USING btree (plot_id, judged_at);


--
-- Name: regions_by_parent; Type: INDEX; Schema: imagery; Owner: -
--

CREATE INDEX regions_by_parent ON imagery.regions USING btree (parent_id, added_at, id);


--
-- Name: regions_in_order; Type: INDEX; Schema: imagery; Owner: -
--

CREATE INDEX regions_in_order ON imagery.regions USING btree (added_at, id);


--
-- Name: ix_log_events_correlation_id; Type: INDEX; Schema: log; Owner: -
--

CREATE INDEX ix_log_events_correlation_id ON log.events USING btree (correlation_id);


--
-- Name: ix_memory_notes_user_id; Type: INDEX; Schema: memory; Owner: -
--

CREATE INDEX ix_memory_notes_user_id ON memory.notes USING btree (user_id);


--
-- Name: advice_answers_of_plot; Type: INDEX; Schema: plots; Owner: -
--

CREATE INDEX advice_answers_of_plot ON plots.advice_answers USING btree (plot_id);


--
-- Name: changes_of_plot; Type: INDEX; Schema: plots; Owner: -
--

CREATE INDEX changes_of_plot ON plots.changes USING btree (plot_id, at);


--
-- Name: failed_treatments; Type: INDEX; Schema: plots; Owner: -
--

CREATE INDEX failed_treatments ON plots.treatments USING btree (applied_on) WHERE (outcome = 'failed'::text);


--
-- Name: failures_of_plot; Type: INDEX; Schema: plots; Owner: -
--

CREATE INDEX failures_of_plot ON plots.treatments USING btree (plot_id, applied_on) WHERE (outcome = 'failed'::text);


--
-- Name: farmers_of_village; Type: INDEX; Schema: plots; Owner: -
--

CREATE INDEX farmers_of_village ON plots.farmers USING btree (village_id, added_at);


--
-- Name: notes_of_plot; Type: INDEX; Schema: plots; Owner: -
--

CREATE INDEX notes_of_plot ON plots.notes USING btree (plot_id, noted_at);


--
-- Name: plots_in_order; Type: INDEX; Schema: plots; Owner: -
--

CREATE INDEX plots_in_order ON plots.plots USING btree (added_at, id);


--
-- Name: plots_of_owner; Type: INDEX; Schema: plots; Owner: -
--

CREATE INDEX plots_of_owner ON plots.plots USING btree (owner_id);


--
-- Name: plots_of_village; Type: INDEX; Schema: plots; Owner: -
--

CREATE INDEX plots_of_village ON plots.plots USING btree (village_id);


--
-- Name: purchases_of_plot; Type: INDEX; Schema: plots; Owner: -
--

CREATE INDEX purchases_of_plot ON plots.purchases USING btree (plot_id, recorded_at);


--
-- Name: treatments_in_order; Type: INDEX; Schema: plots; Owner: -
--

CREATE INDEX treatments_in_order ON plots.treatments USING btree (recorded_at, id);


--
-- Name: treatments_of_plot; Type: INDEX; Schema: plots; Owner: -
--

CREATE INDEX treatments_of_plot ON plots.treatments USING btree (plot_id, applied_on);


--
-- Name: treatments_to_ask; Type: INDEX; Schema: plots; Owner: -
--

CREATE INDEX treatments_to_ask ON plots.treatments USING btree (ask_on) WHERE (ask_on IS NOT NULL);


--
-- Name: unknown_treatments; Type: INDEX; Schema: plots; Owner: -
--

CREATE INDEX unknown_treatments ON plots.treatments USING btree (plot_id) WHERE (unknown_product OR (pests = '{}'::text[]));


--
-- Name: villages_by_name; Type: INDEX; Schema: plots; Owner: -
--

CREATE INDEX villages_by_name ON plots.villages USING gin (names);


--
-- Name: notices_of_subject; Type: INDEX; Schema: scheduler; Owner: -
--

CREATE INDEX notices_of_subject ON scheduler.notices USING btree (subject_id, raised_at);


--
-- Name: notices_of_user; Type: INDEX; Schema: scheduler; Owner: -
--

CREATE INDEX notices_of_user ON scheduler.notices USING btree (user_id, raised_at);


--
-- Name: push_subscriptions_of_user; Type: INDEX; Schema: scheduler; Owner: -
--

CREATE INDEX push_subscriptions_of_user ON scheduler.push_subscriptions USING btree (user_id);


--
-- Name: schedules_by_time; Type: INDEX; Schema: scheduler; Owner: -
--

CREATE INDEX schedules_by_time ON scheduler.schedules USING btree (due_at);


--
-- Name: schedules_of_user; Type: INDEX; Schema: scheduler; Owner: -
--

CREATE INDEX schedules_of_user ON scheduler.schedules USING btree (user_id, added_at);


--
-- Name: timers_by_day; Type: INDEX; Schema: scheduler; Owner: -
--

CREATE INDEX timers_by_day ON scheduler.timers USING btree (day);


--
-- Name: watches_of_user; Type: INDEX; Schema: scheduler; Owner: -
--

CREATE INDEX watches_of_user ON scheduler.watches USING btree (user_id, added_at);


--
-- Name: dead_letters dead_letters_event_id_fkey; Type: FK CONSTRAINT; Schema: log; Owner: -
--

ALTER TABLE ONLY log.dead_letters
    ADD CONSTRAINT dead_letters_event_id_fkey FOREIGN KEY (event_id) REFERENCES log.events(id);


--
-- Name: deliveries deliveries_event_id_fkey; Type: FK CONSTRAINT; Schema: log; Owner: -
--

ALTER TABLE ONLY log.deliveries
    ADD CONSTRAINT deliveries_event_id_fkey FOREIGN KEY (event_id) REFERENCES log.events(id);


--
-- Name: replies replies_event_id_fkey; Type: FK CONSTRAINT; Schema: log; Owner: -
--

ALTER TABLE ONLY log.replies
    ADD CONSTRAINT replies_event_id_fkey FOREIGN KEY (event_id) REFERENCES log.events(id);


--
-- PostgreSQL database dump complete
--

\unrestrict SZuhXpSph5jGAJhSCPkVAvUJNn6DJhzrPLyeBpFC5fB9qDLPwA2qKnakpPIB7ZV

