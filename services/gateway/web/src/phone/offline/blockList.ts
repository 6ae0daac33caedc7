import { api, body } from "../../api/client";
import { session } from "../../session/session";
import { language } from "../../ui/language";
import { type List, withFailures } from "./blocks";
import { type Kept, kept } from "./kept";
import { queueOf, sentSince } from "./queue";

const MOST_PLOTS = 50;

/** One copy serves every language: a list in another is better than none. */
export function keepList(plot_id: string): Promise<Kept<List>> {
  const params = { path: { plot_id }, query: { language: language.peek() } };
  const load = () => body(api.GET("/v1/plots/{plot_id}/do-not-spray", { params }));
  return kept(`do-not-spray/${plot_id}`, load);
}

export async function keepEveryList(): Promise<void> {
  const plots = await body(api.GET("/v1/plots", { params: { query: { limit: MOST_PLOTS } } }));
  for (const plot of plots.items) await keepList(plot.id);
}

/** With the failures that this phone has reported since, whether they have been sent or not. */
export async function loadList(plotId: string): Promise<List> {
  const userId = session.peek()?.id ?? "";
  const { value, at } = await keepList(plotId);
  const waiting = (await queueOf(userId)).filter((item) => !item.refusal);
  return withFailures(value, [...(await sentSince(userId, Date.parse(at))), ...waiting]);
}
