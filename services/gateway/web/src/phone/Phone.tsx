export function Phone() {
  return <h1>Fieldnote</h1>;
}
