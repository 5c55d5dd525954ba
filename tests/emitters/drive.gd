# Makes the calls of a script on the GDScript emitter. emitter_tests.py describes the script.
# Usage: godot3-server -s drive.gd SCRIPT TRACE, with lockstep_trace.gd beside it
extends SceneTree

const LockstepTrace = preload("lockstep_trace.gd")

var trace := LockstepTrace.new()


func _initialize() -> void:
	var arguments := OS.get_cmdline_args()
	var calls := File.new()
	calls.open(arguments[arguments.size() - 2], File.READ)
	for line in calls.get_as_text().split("\n", false):
		var words: PoolStringArray = line.split(" ")
		var name := bytes_of(words[1]).get_string_from_utf8()
		if words[0] == "open":
			trace.open(arguments[arguments.size() - 1], name, bits_of(words[2]).get_double())
		else:
			make_call(words[0], name, words[2])
	quit(0 if trace.close() else 1)


func bytes_of(word: String) -> PoolByteArray:
	var bytes := PoolByteArray()
	for at in range(1, word.length(), 2):
		bytes.append(("0x" + word.substr(at, 2)).hex_to_int())
	return bytes


# The engine's own conversion refuses the lowest integer.
func number_of(word: String) -> int:
	var number := 0
	for digit in word.lstrip("-"):
		number = 10 * number + int(digit)
	return -number if word.begins_with("-") else number


func bits_of(word: String) -> StreamPeerBuffer:
	var bits := StreamPeerBuffer.new()
	bits.put_64(number_of(word))
	bits.seek(0)
	return bits


func make_call(call: String, name: String, word: String) -> void:
	match call:
		"int", "uint":
			trace.call("put_" + call, name, number_of(word))
		"float", "double":
			trace.call("put_" + call, name, bits_of(word).call("get_" + call))
		"bool":
			trace.put_bool(name, word != "0")
		"text":
			trace.put_text(name, bytes_of(word).get_string_from_utf8())
		"code":
			trace.put_text(name, char(number_of(word)))
		"hash":
			trace.put_hash(name, bytes_of(word))
		"counter":
			trace.counter(name, number_of(word) / 4.0)
		"tick", "entity":
			trace.call("begin_" + call, number_of(word))
		"object", "list", "event":
			trace.call("begin_" + call, name)
		"input":
			trace.begin_input()
		"crash":
			OS.kill(OS.get_process_id())
		_:
			trace.call(call)
