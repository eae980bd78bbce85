// From a forum: no class, no imports, and nothing declares `reader`.
// Point at `reader` to see its type, then press "Wrap in a class".
Map<String, Integer> counts = new HashMap<>();
String line;
while ((line = reader.readLine()) != null) {
    for (String word : line.split(" ")) {
        counts.merge(word, 1, Integer::sum)
    }
    ...
}
System.out.println(counts);
