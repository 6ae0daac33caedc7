/** A photo stays on the phone until its purchases are saved, or it is thrown away. */
import { createStore, del, delMany, set, values } from "idb-keyval";
import { session } from "../../session/session";
import { newKey } from "../offline/queue";

export interface Photo {
  key: string;
  userId?: string;
  plotId: string;
  takenAt: number;
  jpeg: Blob;
}

const store = createStore("bills", "photos");

/** The user's own, oldest first. */
export async function keptPhotos(): Promise<Photo[]> {
  const userId = session.peek()?.id;
  const own = (await values<Photo>(store)).filter((one) => one.userId === userId);
  return own.sort((a, b) => a.takenAt - b.takenAt);
}

export async function keepPhoto(jpeg: Blob, plotId: string): Promise<Photo> {
  const photo = { key: newKey(), userId: session.peek()?.id, plotId, takenAt: Date.now(), jpeg };
  await set(photo.key, photo, store);
  return photo;
}

export const discardPhoto = (photo: Photo) => del(photo.key, store);

export async function forgetPhotos(): Promise<void> {
  const keys = (await keptPhotos()).map(({ key }) => key);
  await delMany(keys, store);
}
