export default function Plots() {
  return <h1>Plots</h1>;
}
