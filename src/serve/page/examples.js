// Pairs to try, each with claims that fare differently.

export const EXAMPLES = [
  {
    name: "English example",
    text:
      "The harbour museum opened in 1998. Last spring, a portrait by Ada Lindqvist was bought " +
      "by the museum. Lindqvist, a Swedish painter, lived in Lisbon. The critics failed to " +
      "notice the portrait. More than 40,000 people visited the exhibition.",
    hypothesis:
      "The museum purchased a portrait. A Swedish artist lived in Lisbon. " +
      "The critics noticed the portrait. The exhibition won a national award.",
  },
  {
    name: "Chinese example",
    text: "博物馆去年买了一座古老的雕像。这个消息被记者发现了。馆长没有参加开幕式。",
    hypothesis: "博物馆买了雕像。记者发现了这个消息。馆长参加了开幕式。展览获得了大奖。",
  },
];
