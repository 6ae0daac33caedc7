export default function Villages() {
  return <h1>Villages</h1>;
}
