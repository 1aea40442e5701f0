-- wrk's script. It sends the requests of a file in turn, round and round, and prints its totals as
-- JSON. A zero byte ends each request.
local requests, sent = {}, 0

function init(arguments)
  local file = assert(io.open(arguments[1]))
  for text in file:read("*a"):gmatch("%Z+") do
    requests[#requests + 1] = text
  end
  file:close()
end

function request()
  sent = sent + 1
  return requests[sent % #requests + 1]
end

function done(summary, latency)
  local errors = summary.errors
  print(string.format('{"rate": %f, "median": %f, "p99": %f, "errors": %d}',
    summary.requests / summary.duration * 1e6,
    latency:percentile(50) / 1000, latency:percentile(99) / 1000,
    errors.connect + errors.read + errors.write + errors.status + errors.timeout))
end
