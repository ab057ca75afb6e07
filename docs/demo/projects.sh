# Sourced by the demos. It opens two projects of stand-in agents on a private server: a lead with three workers, and one that deploys.
. "$(dirname "$0")/scratch.sh"

mkdir -p "$scratch/.config/mytty/agents"
cp "$demo/stand-in.toml" "$scratch/.config/mytty/agents"

# make_project FOLDER BRANCH opens a project in what passes for a repository, so that the demo needs no git.
make_project() {
	mkdir -p "$scratch/$1/.git"
	cd "$scratch/$1"
	echo "ref: refs/heads/$2" >.git/HEAD
	cat >.mytty.toml
	private mytty up >/dev/null
}

make_project 基盤 tokyo-region <<'END'
[[tabs]]
name = "infra"
panes = [{ name = "deploy", agent = "stand-in", task = "Deploy to Tokyo" }]
END
private mytty-ctl expect deploy --text 'Allow this command' --timeout-seconds 30 >/dev/null

make_project shop main <<'END'
[[tabs]]
panes = [{ name = "lead", agent = "stand-in", task = "Get the shop ready for Japan" }]
END
private mytty-ctl expect lead --text 'agent wait migrate' --timeout-seconds 30 >/dev/null
