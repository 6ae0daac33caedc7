"""A stand-in on loopback for data.gov.in's two resources of mandi prices."""

from tests.integration.market.internet import Site, as_json

_CURRENT = "/resource/9ef84268-d588-465a-a308-a864a43d0070"
_HISTORY = "/resource/35985678-0d79-46b4-9ed6-6f13308a1d24"


class MandiStandIn(Site):
    """Give a stack its `url` and `key`. `failing` may give a response in place of any other."""

    key = "mandi-key-of-the-stand-in"
    most_a_page = 3

    def __init__(self, today):
        super().__init__()
        self.today, self.records = today, {_CURRENT: [], _HISTORY: []}
        self.failing = lambda request: None
        for path in self.records:
            self.serve(path, lambda request: self.failing(request) or self.answer(request))

    def quote(self, commodity, day, price, market="Gondal APMC ", variety="Local"):
        record = {
            "state": "Gujarat",
            "district": "Rajkot",
            "market": market,
            "commodity": commodity,
            "variety": variety,
            "grade": "FAQ",
            "arrival_date": f"{day:%d/%m/%Y}",
            "min_price": 1,
            "max_price": 99_999,
            "modal_price": price,
        }
        if day == self.today:
            self.records[_CURRENT].append(record)
        else:
            self.records[_HISTORY].append({k.title(): str(v) for k, v in record.items()})

    def answer(self, request):
        query = request.query
        if "api-key" not in query:
            return as_json({"error": "Authorization field missing"}, 400)
        if query["api-key"] != self.key:
            return as_json({"error": "Key not authorised"}, 403)
        filters = {name[8:-1]: value for name, value in query.items() if "filters[" in name}
        found = [
            record
            for record in self.records[request.path]
            if all(value in record.get(field, "") for field, value in filters.items())
        ]
        offset, limit = int(query["offset"]), min(int(query["limit"]), self.most_a_page)
        page = found[offset : offset + limit]
        counts = {"total": len(found), "count": len(page), "limit": str(limit), "offset": offset}
        return as_json(counts | {"records": page})
