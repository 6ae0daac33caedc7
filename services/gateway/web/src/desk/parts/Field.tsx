import type { InputHTMLAttributes } from "preact";

type Props = InputHTMLAttributes<HTMLInputElement> & { label: string };

export function Field({ label, ...input }: Props) {
  return (
    <label>
      {label}
      <input autocomplete="off" {...input} />
    </label>
  );
}

export const TopicField = ({ topic }: { topic?: string }) => (
  <Field
    label="Topic"
    name="topic"
    required
    autofocus
    maxLength={200}
    placeholder="Onion prices in Nashik"
    defaultValue={topic}
  />
);

interface ChoiceProps {
  label: string;
  name: string;
  /** Labels by value. */
  options: Record<string, string>;
  chosen?: string | null;
}

export function Choice({ label, name, options, chosen }: ChoiceProps) {
  return (
    <label>
      {label}
      <select name={name}>
        <Options options={options} chosen={chosen} />
      </select>
    </label>
  );
}

/** A choice that narrows the page at once. */
export function Filter(props: Omit<ChoiceProps, "name"> & { onChoose: (value: string) => void }) {
  return (
    <select
      class="part-filter"
      aria-label={props.label}
      onChange={(event) => props.onChoose(event.currentTarget.value)}
    >
      <Options {...props} />
    </select>
  );
}

const Options = ({ options, chosen }: Pick<ChoiceProps, "options" | "chosen">) =>
  Object.entries(options).map(([value, label]) => (
    <option key={value} value={value} selected={value === (chosen ?? "")}>
      {label}
    </option>
  ));
