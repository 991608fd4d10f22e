"""What the mock server says: meanings and findings from two tables."""

import json

POLICY = "Residents over 60 can have a pass. The pass costs a tenth of your rent."
QUESTION = "Could I get one?"
CASE = "I moved into Quince Lane last year. I turned 71 in May."
MEANINGS = {
    "Residents over 60 can have a pass.": (
        "X: is a resident & X's age: is over 60 years => X: can have a pass"
    ),
    "The pass costs a tenth of your rent.": "X's pass: is {X's rent / 10}",
    "Ola, 70, has made this town her home.": "Ola: is a resident ; Ola's age: is 70 years",
    QUESTION: "I: can have a pass",
    "Ola can have a pass.": "Ola: can have a pass",
}
FINDINGS = {
    "I am a resident.": {"finding": "meets", "quotes": ["moved into Quince Lane"]},
    "My age is ?.": {"finding": "meets", "quotes": ["turned 71"], "values": ["71 years"]},
}


def completion(content, finish_reason="stop", **message):
    message = {"role": "assistant", "content": content, **message}
    return json.dumps({"choices": [{"finish_reason": finish_reason, "message": message}]})


def data_of(request):
    return json.loads(request["messages"][1]["content"])


class MockModel:
    """Each of `mishaps` takes the place of one reply: a status and a body, "silence", or None."""

    def __init__(self):
        self.meanings, self.findings = dict(MEANINGS), dict(FINDINGS)
        self.requests, self.mishaps = [], []

    def reply(self, request):
        data = data_of(request)
        if isinstance(data, list):
            blank = {"finding": "open", "quotes": [], "values": []}
            conditions = (each for group in data for each in group["conditions"])
            judged = [
                blank | {"id": c["id"]} | self.findings.get(c["condition"], {}) for c in conditions
            ]
            return {"judgements": judged}
        texts = (
            {0: data["question"]}
            if "question" in data
            else {number: data["document"][number]["text"] for number in data["write"]}
        )
        meant = [{"id": n, "meaning": self.meanings.get(t, "skip other")} for n, t in texts.items()]
        return {"meanings": meant}
