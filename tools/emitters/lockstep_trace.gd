# Writes a Lockstep trace: one line of JSON for each tick of a game. This file is the whole library,
# so copying it into a project is enough. It is for Godot 3.
#
#   const LockstepTrace = preload("lockstep_trace.gd")
#   var trace := LockstepTrace.new()
#   trace.open("run.jsonl", "skirmish", 60)
#   ...
#   trace.begin_tick(tick)
#   trace.begin_list("units")
#   trace.begin_entity(unit.id)
#   trace.put_float("x", unit.position.x)
#   trace.end()
#   trace.end()
#   trace.end_tick()
#   ...
#   get_tree().quit(0 if trace.close() else 1)
#
# The first misuse or failed write is printed to stderr, kept in `error`, and stops the trace: later
# calls do nothing. So do calls on a trace that is not open.
extends Reference

const MAX_DEPTH := 64
const LIMB := 1000000000

var error := ""  # the first failure

var _is_open := false
var _file: File  # null for stdout
var _written := 0
var _place := ""
var _scopes := []
var _events := PoolStringArray()
var _counters := {}
var _bits := StreamPeerBuffer.new()


# A tick, object, list or event that has begun and not ended.
class Scope:
	var prefix := ""  # its name and a colon, if it has a name
	var is_list := false
	var is_event := false
	var in_event := false
	var members := []
	var names := {}

	func text() -> String:
		return prefix + ("[%s]" if is_list else "{%s}") % PoolStringArray(members).join(",")


# Starts a trace in the file `path`, which it replaces, or on stdout if `path` is "" or "-". `rate`
# is in ticks a second. Returns false on failure.
func open(path: String, game: String, rate: float) -> bool:
	if _is_open:
		return _require(false, "the trace is opened twice")
	error = ""
	_place = ""
	if not rate > 0 or is_inf(rate):
		return _fail("a trace needs a game's name and a rate above 0")
	if path != "" and path != "-":
		var file := File.new()
		var status := file.open(path, File.WRITE)
		if status != OK:
			return _fail("cannot open the file (error %d): %s" % [status, path])
		_file = file
	_is_open = true
	_output('{"lockstep":1,"game":%s,"rate":%s}' % [_quoted(game), _double_text(rate)])
	return error == ""


# Releases the trace. Returns false if anything has failed since `open`.
func close() -> bool:
	_require(_scopes.empty(), "the trace is closed before the end of a tick or an event")
	if _file:
		_file.close()
	_file = null
	_is_open = false
	_written = 0
	_clear_tick()
	return error == ""


func begin_tick(tick: int) -> void:
	if _require(_scopes.empty(), "a tick begins before the end of a tick or an event"):
		_place = "tick %s: " % str(tick)
		_push("", false, false)
		_scopes[0].names = {"events": true, "counters": true}
		put_int("tick", tick)


# Writes and flushes the tick's line. Returns false if anything has failed so far.
func end_tick() -> bool:
	_require(not _scopes.empty(), "the tick ends, but none has begun")
	if _require(_directly_in_tick(), "the tick ends, but an object, list or event is open"):
		var tick: Scope = _scopes[0]
		if _events.size() > 0:
			tick.members.append('"events":[%s]' % _events.join(","))
		if not _counters.empty():
			tick.members.append('"counters":{%s}' % PoolStringArray(_counters.values()).join(","))
		_output(tick.text())
		_place = "after " + _place
		_clear_tick()
	return error == ""


# A value has a name, except directly in a list, where the name must be "".
func put_int(name: String, value: int) -> void:
	if _claim(name):
		_add(name, str(value))


# Reads the 64 bits of `value` as unsigned.
func put_uint(name: String, value: int) -> void:
	if value >= 0:
		put_int(name, value)
	elif _claim(name):
		var tens := ((value >> 1) & 0x7FFFFFFFFFFFFFFF) / 5
		_add(name, str(tens) + str(value - tens * 10))


# For 32-bit floats, which vectors, transforms and most of the engine's properties hold.
func put_float(name: String, value: float) -> void:
	if _claim(name):
		_bits.seek(0)
		_bits.put_float(value)
		_bits.seek(0)
		_add(name, _real_text(_bits.get_u32(), 8, 23))


# For a script's own floats, which have 64 bits.
func put_double(name: String, value: float) -> void:
	if _claim(name):
		_add(name, _double_text(value))


func put_bool(name: String, value: bool) -> void:
	if _claim(name):
		_add(name, "true" if value else "false")


# A code that is no character becomes U+FFFD.
func put_text(name: String, text: String) -> void:
	if _claim(name):
		_add(name, _quoted(text))


# Writes the 64-bit FNV-1a hash of a block.
func put_hash(name: String, bytes: PoolByteArray) -> void:
	if _claim(name):
		var value := -0x340D631B7BDDDCDB
		for byte in bytes:
			value = (value ^ byte) * 0x100000001B3
		_add(name, '"%08x%08x"' % [(value >> 32) & 0xFFFFFFFF, value & 0xFFFFFFFF])


# This and the next four are closed by `end`.
func begin_object(name: String) -> void:
	if _claim(name):
		_push(name, false, false)


func begin_list(name: String) -> void:
	if _claim(name):
		_push(name, true, false)


# Begins an object with the field `id`, in a list.
func begin_entity(id: int) -> void:
	begin_object("")
	put_uint("id", id)


# Begins the object that holds the tick's input, directly in the tick.
func begin_input() -> void:
	_require(_directly_in_tick(), "the input is not directly in a tick")
	begin_object("input")


# Begins an event, anywhere but in another. Between ticks, it belongs to the next one.
func begin_event(type: String) -> void:
	_require(type != "", "an event has no type")
	if _require(not _in_event(), "an event begins in another: ", type):
		_push("", false, true)
		put_text("type", type)


func end() -> void:
	var has_scope := not _scopes.empty() and not _directly_in_tick()
	if _require(has_scope, "there is no object, list or event to end"):
		var scope: Scope = _scopes.pop_back()
		if scope.is_event:
			_events.append(scope.text())
		else:
			_scopes.back().members.append(scope.text())


# Sets a counter's total, anywhere. Between ticks, it belongs to the next one.
func counter(name: String, total: float) -> void:
	if _require(name != "", "a counter has no name"):
		_counters.erase(name)
		var is_whole := abs(total) <= 1e15 and total == floor(total)
		_counters[name] = _prefix(name) + (str(int(total)) if is_whole else _double_text(total))


func _output(line: String) -> void:
	if not _file:
		print(line)
		return
	var bytes := (line + "\n").to_utf8()
	_file.store_buffer(bytes)
	_written += bytes.size()
	# Godot 3.2 has no flush and reports no failed write. A seek flushes, and the length tells.
	_file.seek_end()
	if _file.get_len() != _written:
		_fail("cannot write: the file is shorter than what was written to it")


func _fail(what: String) -> bool:
	if error == "":
		error = _place + what
		printerr("lockstep trace: " + error)
	return false


# Returns whether the trace goes on. A misuse ends it with a line that has no tick. Lockstep refuses
# such a line, so the ticks before it cannot pass for a whole run.
func _require(holds: bool, otherwise: String, detail := "") -> bool:
	if not _is_open or error != "":
		return false
	if not holds:
		_fail(otherwise + detail)
		_output('{"error":"the trace stopped early; see the game\'s stderr"}')
	return holds


func _clear_tick() -> void:
	_scopes.clear()
	_events.resize(0)
	_counters.clear()


func _in_event() -> bool:
	return not _scopes.empty() and _scopes.back().in_event


func _directly_in_tick() -> bool:
	return _scopes.size() == 1 and not _in_event()


func _push(name: String, is_list: bool, is_event: bool) -> void:
	if _require(_scopes.size() < MAX_DEPTH, "the nesting is too deep; is an end missing?"):
		var scope := Scope.new()
		scope.prefix = _prefix(name)
		scope.is_list = is_list
		scope.is_event = is_event
		scope.in_event = is_event or _in_event()
		_scopes.append(scope)


# Takes a name in the innermost scope. Returns whether its value is wanted.
func _claim(name: String) -> bool:
	if not _require(not _scopes.empty(), "a value is outside any tick: ", name):
		return false
	var scope: Scope = _scopes.back()
	if scope.is_list:
		return _require(name == "", "a value in a list has a name: ", name)
	var is_new := not scope.names.has(name)
	scope.names[name] = true
	_require(name != "", "an entity, or a value with no name, is outside a list")
	return _require(is_new, "this name is repeated or reserved: ", name)


func _add(name: String, value: String) -> void:
	_scopes.back().members.append(_prefix(name) + value)


func _prefix(name: String) -> String:
	return "" if name == "" else _quoted(name) + ":"


# The engine's own JSON leaves control characters as they are.
func _quoted(text: String) -> String:
	if text.is_valid_identifier():
		return '"' + text + '"'
	var quoted := '"'
	for at in text.length():
		var code := text.ord_at(at)
		if code >= 0 and code < 0x20 or _is_pair(text, at) or _is_pair(text, at - 1):
			quoted += "\\u%04x" % code
		elif code < 0 or code > 0x10FFFF or code >> 11 == 0x1B:
			quoted += char(0xFFFD)
		else:
			quoted += ("\\" if code == 0x22 or code == 0x5C else "") + text[at]
	return quoted + '"'


# Whether a surrogate pair starts here. On Windows, a string is UTF-16.
func _is_pair(text: String, at: int) -> bool:
	if at < 0 or at + 1 >= text.length():
		return false
	return text.ord_at(at) >> 10 == 0x36 and text.ord_at(at + 1) >> 10 == 0x37


func _double_text(value: float) -> String:
	_bits.seek(0)
	_bits.put_double(value)
	_bits.seek(0)
	return _real_text(_bits.get_64(), 11, 52)


# Formats the IEEE 754 number whose fields have these widths. The engine's formats all lose digits.
func _real_text(bits: int, exponent_bits: int, fraction_bits: int) -> String:
	var implicit_one := 1 << fraction_bits
	var fraction := bits & (implicit_one - 1)
	var max_biased := (1 << exponent_bits) - 1
	var biased := (bits >> fraction_bits) & max_biased
	var minus := "-" if bits >> (exponent_bits + fraction_bits) != 0 else ""
	if biased == max_biased:
		return '"nan"' if fraction != 0 else '"%sinf"' % minus
	if biased == 0 and fraction == 0:
		return minus + "0.0"
	var mantissa := implicit_one + fraction if biased > 0 else fraction
	var exponent := (biased if biased > 0 else 1) - (max_biased >> 1) - fraction_bits
	return minus + _shortest(mantissa, exponent, biased > 1 and fraction == 0)


# Returns the shortest decimal that reads back as mantissa * 2^exponent. It lies between the
# midpoints to the two neighbouring floats, of which 18 digits are enough. A midpoint itself reads
# back as the even mantissa. Below a power of two, the neighbour is half as far away.
func _shortest(mantissa: int, exponent: int, is_power_of_two: bool) -> String:
	var is_even := mantissa % 2 == 0
	exponent -= 2
	var above := _expand(4 * mantissa + 2, exponent)
	var below := _expand(4 * mantissa - (1 if is_power_of_two else 2), exponent)
	var middle := _expand(4 * mantissa, exponent)
	var dropped := above.length() - 18 if above.length() > 18 else 0
	var high := _truncate(above, dropped) - int(_is_exact(above, dropped) and not is_even)
	var low := _truncate(below, dropped) + int(not (_is_exact(below, dropped) and is_even))
	var power := dropped + (exponent if exponent < 0 else 0)
	var unit := 1
	while high / 10 >= (low + 9) / 10:
		high /= 10
		low = (low + 9) / 10
		unit *= 10
		power += 1
	var digits := _rounded(_truncate(middle, dropped), unit, _is_exact(middle, dropped))
	return _decimal_text(str(low if digits < low else (high if digits > high else digits)), power)


# Returns the digits of mantissa * 2^exponent, without the decimal point.
func _expand(mantissa: int, exponent: int) -> String:
	var limbs := [mantissa % LIMB, mantissa / LIMB]  # in base 10^9, lowest first
	var left := exponent if exponent > 0 else -exponent
	while left > 0:
		var step := left if left < 12 else 12
		var factor := int(round(pow(5 if exponent < 0 else 2, step)))
		var carry := 0
		for at in limbs.size():
			carry += limbs[at] * factor
			limbs[at] = carry % LIMB
			carry /= LIMB
		if carry > 0:
			limbs.append(carry)
		left -= step
	var digits := ""
	for limb in limbs:
		digits = str(LIMB + limb).right(1) + digits
	return digits.lstrip("0")


func _truncate(digits: String, dropped: int) -> int:
	return int(digits.left(digits.length() - dropped))


func _is_exact(digits: String, dropped: int) -> bool:
	return digits.rstrip("0").length() <= digits.length() - dropped


# Divides to the nearest, and a tie to even. Unless `is_exact`, the true value is a fraction more.
func _rounded(value: int, unit: int, is_exact: bool) -> int:
	var twice_rest := 2 * (value % unit)
	var is_tie_up := twice_rest == unit and (not is_exact or value / unit % 2 == 1)
	return value / unit + int(twice_rest > unit or is_tie_up)


# Returns 0.001, 1.5, 20.0 or 1.5e20: never the form of an integer.
func _decimal_text(digits: String, exponent: int) -> String:
	var power := digits.length() - 1 + exponent  # of the first digit
	if power < -4 or power >= 16:
		return (digits.insert(1, ".") if digits.length() > 1 else digits) + "e" + str(power)
	if power < 0:
		return "0." + "0".repeat(-power - 1) + digits
	if exponent >= 0:
		return digits + "0".repeat(exponent) + ".0"
	return digits.insert(power + 1, ".")
