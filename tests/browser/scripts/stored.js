async () => {
  const opening = indexedDB.open(firefight.name);
  await new Promise((done) => (opening.onsuccess = done));
  const begin = IDBDatabase.prototype.transaction;
  let busy, keys, texts;
  IDBDatabase.prototype.transaction = function (...args) {
    busy = true;
    return begin.apply(this, args);
  };
  do {
    busy = false;
    const records = begin.call(opening.result, "records").objectStore("records");
    [keys, texts] = [records.getAllKeys(), records.getAll()];
    await new Promise((done) => (texts.onsuccess = done));
    await new Promise((done) => setTimeout(done, 150));
  } while (busy);
  IDBDatabase.prototype.transaction = begin;
  opening.result.close();
  return Object.fromEntries(keys.result.map((key, place) => [key, texts.result[place]]));
}
